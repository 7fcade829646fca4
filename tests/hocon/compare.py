"""Reads seeded random HOCON files with Assay and with Lightbend Config, and lists those on which they differ."""

import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

SCALARS = ["1", "2.5", "true", "null", "word", "two words", "a-b/c", "é", '""', '"q\\n\\u0041"', '"${x}"', '"""r"\\"""']
# Each may refer to itself and to those before it. Lightbend Config's answer to a longer cycle depends on hash order.
ROOTS = ["a", "b", "c", "d"]


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def pick(self, *choices):
        return self.random.choice(choices)

    def path(self, roots):
        return self.pick(*roots) + self.pick("", "", "", ".x", ".y", '."x.y"')

    def substitution(self, roots):
        return "${" + self.pick("", "?", "?") + self.path([*roots, *roots, "unset"]) + "}"

    def joined(self, make):
        return self.pick(", ", "\n", " # note\n", ",\n\n").join(make() for _ in range(self.pick(0, 1, 2, 3)))

    def value(self, roots, depth):
        def scalar():
            return self.pick(*SCALARS)

        def array():
            return "[" + self.joined(lambda: self.value(roots, depth + 1)) + "]"

        def block():
            return "{" + self.joined(lambda: self.path(["x", "y"]) + ": " + self.value(roots, depth + 1)) + "}"

        kind = self.pick(scalar, scalar, *([array, block, block] if depth < 2 else []))
        parts = [self.pick(kind, kind, lambda: self.substitution(roots))() for _ in range(self.pick(1, 1, 1, 2, 3))]
        return self.pick(" ", "").join(parts)

    def file(self):
        lines = []
        for _ in range(self.pick(1, 2, 3, 4, 6)):
            rank = self.random.randrange(len(ROOTS))
            key, value = self.path([ROOTS[rank]]), self.value(ROOTS[:rank], 0)
            lines.append(key + self.pick(": ", " = ", ": ", " += ", ": ${?" + key + "} ") + value)
        text = "\n".join(lines)
        if self.random.random() < 0.15:
            at = self.random.randrange(len(text))
            text = text[:at] + self.pick(*'{}[],:"$.\n#@') + text[at + self.pick(0, 1) :]
        return text


def as_texts(value):
    if isinstance(value, dict):
        return {key: as_texts(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [as_texts(inner) for inner in value]
    return json.dumps(value) if isinstance(value, bool) else value


def trees(command, folder, names):
    output = subprocess.run([*command, *names], cwd=folder, capture_output=True, check=True).stdout
    return [as_texts(json.loads(line, parse_int=str, parse_float=str)) for line in output.splitlines()]


def main(ours, java, jar, count="5000", seed="1"):
    texts = [Generator(f"{seed} {i}").file() for i in range(int(count))]
    names = [f"{i}.conf" for i in range(len(texts))]
    with tempfile.TemporaryDirectory() as folder:
        for name, text in zip(names, texts, strict=True):
            Path(folder, name).write_text(text)
        reference = [
            java,
            "-Dfile.encoding=UTF-8",
            "-Dstdout.encoding=UTF-8",
            "-cp",
            jar,
            Path(__file__).resolve().with_name("Reference.java"),
        ]
        answers = list(zip(texts, trees([ours], folder, names), trees(reference, folder, names), strict=True))
    tally = Counter()
    for text, got, want in sorted(answers, key=lambda answer: -len(answer[0])):
        if got == want or want == "gave up":
            tally[want if isinstance(want, str) else "same tree"] += 1
            continue
        tally["only one refuses" if "invalid" in (got, want) else "different trees"] += 1
        print(f"{text!r}\n  Assay: {got}\n  Lightbend: {want}")
    print(dict(tally))
    return 1 if tally["different trees"] else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

"""Run clang-tidy on every C++ source of a finished build, except those that passed before and have not changed."""

import hashlib
import json
import os
import platform
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/release"
TOOLCHAIN = ROOT / ".env/build"
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "assay/tidy")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@cache
def own_digest(path: str) -> str:
    """Of one of the project's files. Others' headers are covered by environment.yml."""
    file = (BUILD / path).resolve()
    is_ours = any(file.is_relative_to(ROOT / folder) for folder in ("src", "cli", "tests"))
    return hashlib.sha256(file.read_bytes()).hexdigest() if is_ours else ""


def inputs_by_object() -> dict[str, list[str]]:
    blocks = output_of(TOOLCHAIN / "bin/ninja", "-C", BUILD, "-t", "deps").strip().split("\n\n")
    return {block.split(":")[0]: [line.strip() for line in block.splitlines()[1:]] for block in blocks}


def check(source: str, stamp: Path) -> bool:
    target = f"{platform.machine()}-conda-linux-gnu"
    flags = [f"--target={target}", f"--gcc-toolchain={TOOLCHAIN}", f"--sysroot={TOOLCHAIN / target}/sysroot"]
    flags += [f"-isystem{TOOLCHAIN}/include", "-w"]  # the compiler's warnings are GCC's to give
    command = ["clang-tidy", "--quiet", "-p", str(BUILD), *(f"--extra-arg={flag}" for flag in flags), source]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode == 0:
        stamp.touch()
    else:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main(only: list[str]) -> int:
    PASSED.mkdir(parents=True, exist_ok=True)
    settings = [(ROOT / name).read_text() for name in (".clang-tidy", "environment.yml")]
    settings.append(output_of("clang-tidy", "--version").split("\n")[0])
    inputs = inputs_by_object()
    due = []
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        if only and not any(part in entry["file"] for part in only):
            continue
        digests = sorted({own_digest(path) for path in inputs[os.path.relpath(BUILD / entry["output"], BUILD)]})
        stamp = PASSED / hashlib.sha256(json.dumps([settings, digests]).encode()).hexdigest()
        if not stamp.exists():
            due.append((entry["file"], stamp))
    print(f"clang-tidy: {len(due)} files to check", flush=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(lambda job: check(*job), due))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

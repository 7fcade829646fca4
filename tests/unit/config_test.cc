#include "config/files.h"
#include "support.h"

namespace assay::test {
namespace {

using config::Node;

std::string Show(const Node& node) {
  if (node.kind == Node::Kind::kNull) return "<null>";
  if (node.kind == Node::Kind::kScalar) return node.text;
  std::string inner;
  for (const auto& element : node.elements) inner += (inner.empty() ? "" : ",") + Show(*element);
  for (const auto& member : node.members) inner += (inner.empty() ? "" : ",") + member.key + ":" + Show(*member.value);
  return node.kind == Node::Kind::kList ? "[" + inner + "]" : "{" + inner + "}";
}

using Cases = std::vector<std::pair<std::string, std::string>>;

TEST(Hocon, MergesAndSubstitutes) {
  for (const auto& [text, expected] : Cases{
           {"a { x: 1 }, a { y: 2 }", "{a:{x:1,y:2}}"},
           {"a { x: 1 }, a: null, a { y: 2 }", "{a:{y:2}}"},
           {R"(a.b."c.d" e = 1)", "{a:{b:{c.d e:1}}}"},
           {"a: 1e+3 b  c // note", "{a:1e+3 b  c}"},
           {R"(a: "\ud83d\ude00\n", b: "null")", "{a:😀\n,b:null}"},
           {"a: [1\n2,] [3]", "{a:[1,2,3]}"},
           {"a: 1, a: ${a}2, a: ${a}3", "{a:123}"},
           {"a += 1, a += 2", "{a:[1,2]}"},
           {"a: ${?unset_in_test}x", "{a:x}"},
           {"a: 1, a: ${?unset_in_test}, b: ${?unset_in_test}", "{a:1}"},
           {"a: ${unset_in_test}, a: 2", "{a:2}"},
           {"a: [${unset_in_test}], a.x: 2", "{a:{x:2}}"},
           {"a { x: 1, y: ${b.y} }, b { x: ${a.x}, y: 2 }", "{a:{x:1,y:2},b:{x:1,y:2}}"},
           {"t { x: 1 }, a: ${t} { y: ${a.x} }", "{t:{x:1},a:{x:1,y:1}}"},
           {"a { b { c: 1 } }, a: ${a.b}", "{a:{b:{c:1},c:1}}"},
           {"a { x: 1, y: ${a.x} }, a { x: 2 }", "{a:{x:2,y:2}}"},
       }) {
    EXPECT_EQ(Show(*ParseConfig(text)), expected) << text;
  }
}

std::string Doubling(int times) {
  std::string text = "a0: xxxxxxxx\n";
  for (int i = 0; i < times; ++i) text += fmt::format("a{}: [${{a{}}}, ${{a{}}}]\n", i + 1, i, i);
  return text;
}

std::string Chain(int length) {
  std::string text;
  for (int i = 0; i < length; ++i) text += fmt::format("a{}: {{ b: ${{a{}}} }}\n", i, i + 1);
  return text;
}

TEST(Hocon, NamesThePlaceAndCauseOfAMistake) {
  for (const auto& [text, expected] : Cases{
           {"a: 1\nb: [1,,2]", "test.conf:2:7: error: expected a value, not ','"},
           {"a {\n b: 1", "test.conf:1:3: error: this bracket is never closed"},
           {"a: x@y", "a text with this character needs double quotes"},
           {R"(a: "\d")", "test.conf:1:5: error: unknown escape"},
           {"a..b: 1", "a dot in a key"},
           {"a: ${b}, b: ${a}", "cycle: ${b} -> ${a}"},
           {"a { b: ${a} }", "cycle: ${a}"},
           {"a: [${a}]", "cycle: ${a}"},
           {"a: ${unset_in_test}", "nothing defines ${unset_in_test}"},
           {"a: [1] x", "cannot join a text"},
           {"a: {} x", "cannot join a text with an object"},
           {R"(include url("http://localhost/x"))", "cannot include a URL"},
           {"a: " + std::string(5000, '['), "nest more than 200 deep"},
           {Doubling(40), "expands to more than 256 MiB"},
           {Chain(20'000), "substitutions depend on each other in a row"},
       }) {
    EXPECT_TRUE(Contains(MessageOf<InvalidJob>([&] { ParseConfig(text); }), expected));
  }
}

TEST(Hocon, AFileThatIncludesItselfIsRefused) {
  const TempFolder folder;
  const std::string path = folder.Write("a.conf", "include \"a.conf\"");
  EXPECT_TRUE(Contains(MessageOf<InvalidJob>([&] { config::LoadFiles({path}, {}); }), "includes nest more than"));
}

TEST(Yaml, GivesTheSameTreeAndMergesWithHocon) {
  const TempFolder folder;
  const std::string yaml = folder.Write("a.yaml", "t: &t {x: 1, y: 2}\na:\n  <<: *t\n  y: [1.0, ~, 'no']\n");
  const std::string hocon = folder.Write("b.conf", "a.z: ${t.x}${v}");
  EXPECT_EQ(Show(*config::LoadFiles({yaml, hocon}, {{"v", "!"}})), "{v:!,t:{x:1,y:2},a:{y:[1.0,<null>,no],x:1,z:1!}}");
}

TEST(Yaml, RefusesWhatWouldBeLost) {
  const TempFolder folder;
  for (const auto& [text, expected] : Cases{{"a: 1\na: 2\n", "a.yaml:2:1: error: the key \"a\" is repeated"},
                                            {"a: 1\n---\nb: 2\n", "one YAML document"},
                                            {"a: &x [*x]\n", "inside its own anchor"},
                                            {"a: [1\n", "a.yaml:"}}) {
    const std::string path = folder.Write("a.yaml", text);
    EXPECT_TRUE(Contains(MessageOf<InvalidJob>([&] { config::LoadFiles({path}, {}); }), expected));
  }
}

}  // namespace
}  // namespace assay::test

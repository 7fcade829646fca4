// Prints a line for each file: its tree as JSON, with every scalar a string, or "invalid".

#include <cstdio>

#include "config/files.h"
#include "output/json_writer.h"

namespace {

using assay::config::Node;
using Json = assay::JsonWriter<assay::Compact>;

void Write(Json& json, const Node& node) {
  if (node.kind == Node::Kind::kList) {
    json.Array(node.elements, [&](const auto& element) { Write(json, *element); });
  } else if (node.kind == Node::Kind::kObject) {
    json.Object([&] {
      for (const auto& member : node.members) Write(json.Key(member.key), *member.value);
    });
  } else {
    node.kind == Node::Kind::kNull ? json.Null() : json.Value(node.text);
  }
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): a crash is a finding
  for (int i = 1; i < argc; ++i) {
    Json json;
    try {
      Write(json, *assay::config::LoadFiles({argv[i]}, {}));
    } catch (const assay::InvalidJob&) {
      json.Value("invalid");
    }
    std::puts(json.text().c_str());
  }
}

#include "config/files.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <ranges>
#include <system_error>

#include "base/text.h"
#include "base/unicode.h"
#include "config/yaml.h"

namespace assay::config {
namespace {

Syntax Literal(NodePtr node) {
  return {.kind = Syntax::Kind::kLiteral, .position = node->position, .literal = std::move(node)};
}

Syntax Variable(const std::string& name, const std::string& value) {
  NodePtr node = Node::Scalar(value);
  const Path path = SplitAt(name, '.');
  for (const std::string& key : path | std::views::reverse) {
    node = Node::Make({.kind = Node::Kind::kObject, .members = {{key, {}, node}}});
  }
  return Literal(node);
}

}  // namespace

std::shared_ptr<const SourceFile> ReadSourceFile(const std::string& path) {
  auto file = std::make_shared<SourceFile>(path);
  const std::unique_ptr<FILE, int (*)(FILE*)> stream(std::fopen(path.c_str(), "rb"), std::fclose);
  std::string block(size_t{1} << 16, '\0');
  while (stream && file->text.size() <= kLargestFile && std::feof(stream.get()) == 0 &&
         std::ferror(stream.get()) == 0) {
    file->text.append(block.data(), std::fread(block.data(), 1, block.size(), stream.get()));
  }
  if (!stream || std::ferror(stream.get()) != 0) {
    Reject({}, fmt::format("cannot read {}: {}", path, std::generic_category().message(errno)));
  }
  if (file->text.size() > kLargestFile) Reject({}, fmt::format("{} is larger than {} MiB", path, kLargestFile >> 20));
  if (file->text.starts_with(kByteOrderMark)) file->text.erase(0, kByteOrderMark.size());
  if (const size_t invalid = FindInvalidUtf8(file->text); invalid != std::string::npos) {
    Reject({file, invalid, 1}, "the file is not UTF-8", "save it as UTF-8");
  }
  return file;
}

Files::Files(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    const std::string lower = LowerAscii(path);
    const auto file = ReadSourceFile(path);
    layers_.push_back(lower.ends_with(".yaml") || lower.ends_with(".yml") ? Literal(ParseYaml(file))
                                                                          : ParseHocon(file));
  }
}

bool Files::Defines(std::string_view key) const {
  return std::ranges::any_of(layers_, [&](const Syntax& layer) {
    return layer.literal ? layer.literal->Find(key) != nullptr
                         : std::ranges::count(layer.fields, key, &SyntaxField::key) > 0;
  });
}

NodePtr Files::Resolve(const Pairs& variables) const {
  std::vector<Syntax> given;
  for (const auto& [name, value] : variables) given.push_back(Variable(name, value));
  return ResolveHocon(given, layers_);
}

}  // namespace assay::config

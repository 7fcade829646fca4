#include <filesystem>

#include "config/files.h"
#include "config/hocon_scanner.h"
#include "config/hocon_syntax.h"

namespace assay::config {
namespace {

namespace fs = std::filesystem;
using Kind = Syntax::Kind;

constexpr int kMostIncludes = 1000;

/// Where in the whole tree a parser stands. An included file starts where its `include` stood.
struct Context {
  Path path;
  int depth = 0;
  int open_lists = 0;
  std::shared_ptr<int> includes = std::make_shared<int>(0);
};

class Parser {
 public:
  Parser(const std::shared_ptr<const SourceFile>& file, Context context)
      : in_(file), include_point_(context.path), context_(std::move(context)) {}

  Syntax Root() {
    in_.SkipBlanks();
    if (in_.At("[")) Reject(in_.Here(), "the file must hold an object, not a list");
    Syntax root = in_.At("{") ? Object() : Fields(in_.Here(), "");
    in_.SkipBlanks();
    if (!in_.AtEnd()) in_.Unexpected("the end of the file");
    return root;
  }

 private:
  /// Calls `element` for each of a run of things that commas or line breaks separate, up to `closer`.
  template <typename Element>
  void Sequence(const Position& opening, std::string_view closer, Element element) {
    const auto closes = [&] { return closer.empty() ? in_.AtEnd() : in_.Take(closer); };
    in_.SkipBlanks();
    for (bool separated = true; !closes();) {
      if (in_.AtEnd()) Reject(opening, fmt::format("this bracket is never closed with '{}'", closer));
      if (!separated) in_.Unexpected(closer.empty() ? "a new line" : fmt::format("',', a new line or '{}'", closer));
      element();
      separated = in_.SkipBlanks();
      if (in_.Take(",")) {
        separated = true;
        in_.SkipBlanks();
      }
    }
  }

  void Descend(int levels) {
    context_.depth += levels;
    if (context_.depth > kDeepestNesting) {
      Reject(in_.Here(), fmt::format("values or includes nest more than {} deep", kDeepestNesting));
    }
  }

  Syntax Object() {
    const Position opening = in_.Here();
    in_.Take("{");
    return Fields(opening, "}");
  }

  Syntax Fields(const Position& opening, std::string_view closer) {
    Syntax object{.kind = Kind::kObject, .position = opening};
    Sequence(opening, closer, [&] {
      if (!Include(object)) object.fields.push_back(Field());
    });
    return object;
  }

  Syntax List() {
    Syntax list{.kind = Kind::kList, .position = in_.Here()};
    in_.Take("[");
    ++context_.open_lists;
    Descend(1);
    Sequence(list.position, "]", [&] { list.parts.push_back(Value()); });
    Descend(-1);
    --context_.open_lists;
    return list;
  }

  SyntaxField Field() {
    const size_t start = in_.offset();
    const Path key = PathExpression("a key");
    const Position key_position = in_.Since(start);
    in_.SkipBlanks();
    const bool appends = in_.Take("+=");
    if (!appends && !in_.At("{") && !in_.Take(":") && !in_.Take("=")) in_.Unexpected("':', '=' or '{' after the key");
    if (appends && context_.open_lists > 0) Reject(key_position, "+= cannot be used inside a list");
    in_.SkipBlanks();

    context_.path.insert(context_.path.end(), key.begin(), key.end());
    Descend(static_cast<int>(key.size()));
    Syntax value = appends ? Appending(Value()) : Value();
    Descend(-static_cast<int>(key.size()));
    context_.path.resize(context_.path.size() - key.size());

    for (size_t i = key.size() - 1; i > 0; --i) {
      Syntax outer{.kind = Kind::kObject, .position = key_position};
      outer.fields.push_back({key[i], key_position, std::move(value)});
      value = std::move(outer);
    }
    return {key[0], key_position, std::move(value)};
  }

  /// `a += x` means `a = ${?a} [x]`.
  Syntax Appending(Syntax element) const {
    Syntax whole{.kind = Kind::kConcatenation, .position = element.position};
    whole.parts.push_back(
        {.kind = Kind::kSubstitution, .position = whole.position, .path = context_.path, .optional = true});
    whole.parts.push_back({.kind = Kind::kList, .position = whole.position});
    whole.parts.back().parts.push_back(std::move(element));
    return whole;
  }

  Path PathExpression(std::string_view what) {
    if (!in_.At("\"") && !in_.AtUnquoted()) in_.Unexpected(what);
    const size_t start = in_.offset();
    Path path(1);
    bool quoted = false;
    const auto end_element = [&] {
      if (path.back().empty() && !quoted) Reject(in_.Since(start), "a dot in a key needs a name on both sides");
      quoted = false;
    };
    while (true) {
      const size_t end = in_.offset();
      const std::string_view spaces = in_.TakeSpaces();
      if (!in_.At("\"") && !in_.AtUnquoted()) {
        in_.Rewind(end);
        end_element();
        return path;
      }
      path.back() += spaces;
      if (in_.At("\"")) {
        path.back() += in_.TakeQuoted();
        quoted = true;
        continue;
      }
      for (const char c : in_.TakeUnquoted()) {
        if (c != '.') {
          path.back() += c;
          continue;
        }
        end_element();
        path.emplace_back();
      }
    }
  }

  bool AtPart() const { return in_.At("{") || in_.At("[") || in_.At("\"") || in_.At("${") || in_.AtUnquoted(); }

  Syntax Value() {
    if (!AtPart()) in_.Unexpected("a value");
    const size_t start = in_.offset();
    Syntax whole{.kind = Kind::kConcatenation};
    while (true) {
      whole.parts.push_back(Part());
      whole.position = in_.Since(start);
      const std::string_view spaces = in_.TakeSpaces();
      if (!AtPart()) break;
      if (!spaces.empty()) whole.parts.push_back({.kind = Kind::kSpace, .literal = Node::Scalar(std::string(spaces))});
    }
    if (whole.parts.size() == 1) return std::move(whole.parts[0]);
    return whole;
  }

  Syntax Part() {
    if (in_.At("{")) return Object();
    if (in_.At("[")) return List();
    const size_t start = in_.offset();
    if (in_.Take("${")) {
      Syntax substitution{.kind = Kind::kSubstitution, .include_point = include_point_, .optional = in_.Take("?")};
      in_.TakeSpaces();
      substitution.path = PathExpression("a name after '${'");
      in_.TakeSpaces();
      if (!in_.Take("}")) in_.Unexpected("'}' after the name");
      substitution.position = in_.Since(start);
      return substitution;
    }
    const bool quoted = in_.At("\"");
    std::string text = quoted ? in_.TakeQuoted() : std::string(in_.TakeUnquoted());
    const Node::Kind kind = !quoted && text == "null" ? Node::Kind::kNull : Node::Kind::kScalar;
    return {.kind = Kind::kLiteral,
            .position = in_.Since(start),
            .literal = Node::Make({.kind = kind, .position = in_.Since(start), .text = std::move(text)})};
  }

  bool Open(std::string_view function) {
    if (!in_.Take(function)) return false;
    in_.SkipBlanks();
    return true;
  }

  bool Include(Syntax& object) {
    const size_t start = in_.offset();
    if (in_.TakeUnquoted() != "include") {
      in_.Rewind(start);
      return false;
    }
    in_.SkipBlanks();
    const bool required = Open("required(");
    if (in_.At("url(")) Reject(in_.Here(), "a job cannot include a URL", "download the file and include that");
    const bool from_class_path = Open("classpath(");
    const bool from_working_directory = !from_class_path && Open("file(");
    if (!in_.At("\"")) in_.Unexpected("a quoted file name after 'include'");
    const std::string name = in_.TakeQuoted();
    for (const bool opened : {required, from_class_path || from_working_directory}) {
      if (!opened) continue;
      in_.SkipBlanks();
      if (!in_.Take(")")) in_.Unexpected("')'");
    }
    const Position position = in_.Since(start);
    if (name.find("://") != std::string::npos) Reject(position, "a job cannot include a URL");

    const fs::path base = from_working_directory ? fs::path(name) : fs::path(in_.file().name).parent_path() / name;
    bool found = false;
    for (const char* extension : {".json", ".conf", ""}) {
      const std::string path = base.string() + extension;
      if (std::error_code ignored; from_class_path || !fs::is_regular_file(path, ignored)) continue;
      if (++*context_.includes > kMostIncludes) Reject(position, fmt::format("more than {} includes", kMostIncludes));
      Descend(1);
      Syntax included = Parser(ReadSourceFile(path), context_).Root();
      Descend(-1);
      for (SyntaxField& field : included.fields) object.fields.push_back(std::move(field));
      found = true;
    }
    if (required && !found) Reject(position, fmt::format("the required file \"{}\" is missing", base.string()));
    return true;
  }

  HoconScanner in_;
  Path include_point_;
  Context context_;
};

}  // namespace

Syntax ParseHocon(const std::shared_ptr<const SourceFile>& file) { return Parser(file, {}).Root(); }

}  // namespace assay::config

#include "formula/parser.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/error.h"
#include "base/suggest.h"
#include "base/text.h"

namespace assay {
namespace {

using Node = Formula::Node;
using Kind = Node::Kind;

constexpr int kDeepestNesting = 200;
constexpr int kLongestChain = 2000;

struct Operation {
  std::string_view name;
  double (*function)(double, double);
  size_t operands = 2;
};

constexpr auto kFunctions = std::to_array<Operation>({
    {"abs", [](double x, double) { return std::abs(x); }, 1},
    {"sqrt", [](double x, double) { return std::sqrt(x); }, 1},
    {"floor", [](double x, double) { return std::floor(x); }, 1},
    {"ceil", [](double x, double) { return std::ceil(x); }, 1},
    {"round", [](double x, double) { return x - std::floor(x) >= 0.5 ? std::floor(x) + 1 : std::floor(x); }, 1},
    {"ln", [](double x, double) { return std::log(x); }, 1},
    {"lg", [](double x, double) { return std::log10(x); }, 1},
    {"exp", [](double x, double) { return std::exp(x); }, 1},
    {"max", [](double x, double y) { return std::max(x, y); }},
    {"min", [](double x, double y) { return std::min(x, y); }},
});
// A longer symbol comes before its prefix.
constexpr auto kComparisons = std::to_array<Operation>({
    {"==", [](double x, double y) -> double { return x == y ? 1 : 0; }},
    {"<>", [](double x, double y) -> double { return x != y ? 1 : 0; }},
    {">=", [](double x, double y) -> double { return x >= y ? 1 : 0; }},
    {"<=", [](double x, double y) -> double { return x <= y ? 1 : 0; }},
    {">", [](double x, double y) -> double { return x > y ? 1 : 0; }},
    {"<", [](double x, double y) -> double { return x < y ? 1 : 0; }},
});
constexpr auto kSums = std::to_array<Operation>(
    {{"+", [](double x, double y) { return x + y; }}, {"-", [](double x, double y) { return x - y; }}});
constexpr auto kProducts = std::to_array<Operation>(
    {{"*", [](double x, double y) { return x * y; }}, {"/", [](double x, double y) { return x / y; }}});

/// One grammar reads both numbers and logic, and each operator checks what it was given. So a parenthesis need not
/// be read twice to find out which of the two it holds.
class Parser {
 public:
  Parser(std::string_view text, std::vector<std::string>& metrics)
      : text_(text), rest_(TrimLeft(text)), metrics_(&metrics) {}

  Node Whole(Formula::Yields yields) {
    Node root = Any();
    if (!rest_.empty()) Fail("expected an operator or the end");
    if (root.is_truth == (yields == Formula::Yields::kTruth)) return root;
    throw BadValue("{}", root.is_truth ? "it must give a number, but is a condition"
                                       : "it must be a condition, such as a comparison, but gives a number");
  }

 private:
  [[noreturn]] void Fail(std::string_view problem) const {
    if (rest_.empty()) throw BadValue("{} at the end", problem);
    throw BadValue("{} at character {}, \"{}\"", problem, text_.size() - rest_.size() + 1, Abbreviate(rest_, 20));
  }

  void Skip(size_t length) { rest_ = TrimLeft(rest_.substr(length)); }
  bool Take(std::string_view symbol) { return rest_.starts_with(symbol) && (Skip(symbol.size()), true); }
  std::string_view WordAhead() const {
    return rest_.substr(0, std::ranges::find_if_not(rest_, IsLetter) - rest_.begin());
  }
  bool TakeWord(std::string_view word) { return EqualsIgnoreCase(WordAhead(), word) && (Skip(word.size()), true); }
  void Expect(std::string_view token) {
    if (!(IsLetter(token[0]) ? TakeWord(token) : Take(token))) Fail(fmt::format("expected \"{}\"", token));
  }
  const Operation* TakeOneOf(std::span<const Operation> operations) {
    const auto found = std::ranges::find_if(operations, [&](const Operation& one) { return Take(one.name); });
    return found == operations.end() ? nullptr : &*found;
  }

  Node Require(bool truth, Node node) const {
    if (node.is_truth != truth)
      Fail(truth ? "expected a comparison" : "a condition stands where a number must, ending");
    return node;
  }

  void Attach(Node& parent, Node operand) const {
    parent.height = std::max(parent.height, operand.height + 1);
    if (parent.height > kLongestChain) Fail(fmt::format("more than {} operations follow one another", kLongestChain));
    parent.operands.push_back(std::move(operand));
  }

  template <typename... Operands>
  Node Apply(Kind kind, double (*function)(double, double), Operands... operands) const {
    Node node{.kind = kind, .is_truth = kind != Kind::kCall, .function = function};
    (Attach(node, Require(kind == Kind::kAnd || kind == Kind::kOr, std::move(operands))), ...);
    return node;
  }

  Node Any() {
    if (++depth_ > kDeepestNesting) Fail(fmt::format("the formula nests more than {} deep", kDeepestNesting));
    Node node = Conjunction();
    while (Take("||")) node = Apply(Kind::kOr, nullptr, std::move(node), Conjunction());
    --depth_;
    return node;
  }

  Node Conjunction() {
    Node node = Comparison();
    while (Take("&&")) node = Apply(Kind::kAnd, nullptr, std::move(node), Comparison());
    return node;
  }

  Node Comparison() {
    Node left = Arithmetic();
    const Operation* comparison = TakeOneOf(kComparisons);
    if (comparison == nullptr) return left;
    return Apply(Kind::kComparison, comparison->function, std::move(left), Arithmetic());
  }

  Node Arithmetic() {
    const bool is_if = TakeWord("if");
    if (!is_if && !TakeWord("case")) return Chain(kSums, &Parser::Term);
    if (++depth_ > kDeepestNesting) Fail(fmt::format("the formula nests more than {} deep", kDeepestNesting));
    Node choice{.kind = Kind::kChoice};
    if (!is_if) Expect("when");
    do {
      Attach(choice, Require(true, Any()));
      if (!is_if) Expect("then");
      Attach(choice, Require(false, Arithmetic()));
    } while (!is_if && TakeWord("when"));
    if (is_if) Expect("else");
    Attach(choice, is_if || TakeWord("else") ? Require(false, Arithmetic()) : Node());
    if (!is_if) Expect("end");
    --depth_;
    return choice;
  }

  /// A condition ends the chain, so that in `if (c) -1 else 1` the sign belongs to the 1.
  Node Chain(std::span<const Operation> operations, Node (Parser::*operand)()) {
    Node node = (this->*operand)();
    while (const Operation* operation = node.is_truth ? nullptr : TakeOneOf(operations)) {
      node = Apply(Kind::kCall, operation->function, std::move(node), (this->*operand)());
    }
    return node;
  }

  Node Term() { return Chain(kProducts, &Parser::SignedPower); }
  Node SignedPower() { return Signed(&Parser::Power); }

  Node Signed(Node (Parser::*operand)()) {
    double sign = 0;
    while (const Operation* operation = TakeOneOf(kSums)) sign = operation->function(0, sign == 0 ? 1 : sign);
    Node node = (this->*operand)();
    return sign == 0 ? node : Apply(Kind::kCall, kProducts[0].function, Node{.constant = sign}, std::move(node));
  }

  Node Power() {
    Node node = Atom();
    while (Take("^")) {
      node =
          Apply(Kind::kCall, [](double x, double y) { return std::pow(x, y); }, std::move(node), Signed(&Parser::Atom));
    }
    return node;
  }

  Node Parenthesized() {
    Expect("(");
    Node node = Any();
    Expect(")");
    return node;
  }

  Node Metric() {
    const size_t end = rest_.find("}}");
    const std::string_view id = Trim(rest_.substr(0, end));
    if (end == std::string_view::npos || id.empty()) Fail("expected a metric's id and \"}}\"");
    Skip(end + 2);
    const auto position = static_cast<size_t>(std::ranges::find(*metrics_, id) - metrics_->begin());
    if (position == metrics_->size()) metrics_->emplace_back(id);
    return {.kind = Kind::kMetric, .metric = position};
  }

  Node Call() {
    std::vector<std::string> names;
    for (const Operation& known : kFunctions) {
      names.emplace_back(known.name);
      if (!TakeWord(known.name)) continue;
      Node call{.kind = Kind::kCall, .function = known.function};
      for (size_t i = 0; i < known.operands; ++i) {
        Expect(i == 0 ? "(" : ",");
        Attach(call, Require(false, Any()));
      }
      Expect(")");
      return call;
    }
    if (TakeWord("if") || TakeWord("case")) Fail("as an operand, if and case need parentheses");
    throw BadValue("unknown function \"{}\" (a metric is written {{{{ id }}}}); {}", WordAhead(),
                   Suggest(WordAhead(), names));
  }

  Node Atom() {
    if (Take("{{")) return Metric();
    if (rest_.starts_with('(')) return Parenthesized();
    if (TakeWord("true")) return {.is_truth = true, .constant = 1};
    if (TakeWord("false")) return {.is_truth = true};
    if (TakeWord("not")) return Apply(Kind::kComparison, kComparisons[0].function, Truth(), Node());
    if (!WordAhead().empty()) return Call();
    Node literal;
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), literal.constant);
    if (error != std::errc()) Fail("expected a number, a metric or \"(\"");
    Skip(end - rest_.begin());
    return literal;
  }

  /// A condition in parentheses, as the number 1 or 0.
  Node Truth() {
    Node node = Require(true, Parenthesized());
    node.is_truth = false;
    return node;
  }

  std::string_view text_;
  std::string_view rest_;
  std::vector<std::string>* metrics_;
  int depth_ = 0;
};

}  // namespace

Node ParseFormula(std::string_view text, Formula::Yields yields, std::vector<std::string>& metrics) {
  return Parser(text, metrics).Whole(yields);
}

}  // namespace assay

#pragma once

#include <span>
#include <string_view>

#include "sparksql/syntax/parse.h"

namespace assay::sparksql {

/// Recursive descent over Spark's grammar, in which hardly a word is reserved.
///
/// parser.cc walks the tokens; the other parse_*.cc files hold the grammar.
class Parser {
 public:
  explicit Parser(const std::vector<Token>& tokens) : tokens_(tokens) {}

  QueryPtr ReadQuery();
  ExprPtr ReadExpression();
  SelectItem ReadSelectItem();
  void ExpectEnd();

 private:
  /// Counts levels of nesting for as long as it lives.
  class Nesting {
   public:
    explicit Nesting(Parser& parser) : parser_(&parser), before_(parser.depth_) { Deepen(); }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { parser_->depth_ = before_; }
    void Deepen();

   private:
    Parser* parser_;
    int before_;
  };

  const Token& Peek(size_t ahead = 0) const { return tokens_[std::min(at_ + ahead, tokens_.size() - 1)]; }
  const Token& Advance() { return tokens_[at_ + 1 < tokens_.size() ? at_++ : at_]; }
  /// `phrase` is words and symbols with spaces between them.
  bool At(std::string_view phrase, size_t ahead = 0) const;
  /// The same for any one of the words.
  bool AtAny(std::string_view words, size_t ahead = 0) const;
  bool AtName(size_t ahead = 0) const;
  bool AtQuery(size_t ahead = 0) const;
  bool Take(std::string_view phrase);
  void Expect(std::string_view phrase);
  [[noreturn]] void Expected(std::string_view what) const;
  void RefuseIfAt(std::string_view phrase) const;
  Identifier ReadName();
  std::vector<Identifier> ReadNamesInParentheses();

  template <typename Read>
  auto CommaSeparated(Read read) {
    std::vector<decltype((this->*read)())> list;
    do {
      list.push_back((this->*read)());
    } while (Take(","));
    return list;
  }

  static ExprPtr Finish(Expr expr);
  static ExprPtr CallOf(std::string name, const Place& place, std::vector<ExprPtr> args);

  // parse_operators.cc
  ExprPtr ReadChain(std::string_view word, ExprPtr (Parser::*read)());
  ExprPtr ReadConjunction();
  ExprPtr ReadNegation();
  ExprPtr ReadPredicate();
  ExprPtr ReadIs(const ExprPtr& value);
  ExprPtr ReadIn(const ExprPtr& value, const Place& place);
  ExprPtr ReadLike(const ExprPtr& value, bool negated);
  ExprPtr ReadValue(size_t level = 0);
  ExprPtr ReadUnary();

  // parse_literals.cc
  static ExprPtr TextLiteral(const std::string& text, const Place& place);
  /// Null if there is none here.
  ExprPtr ReadLiteral();
  ExprPtr ReadNumber();
  ExprPtr ReadInterval();
  Type ReadType();

  // parse_primaries.cc
  ExprPtr ReadPrimary();
  ExprPtr ReadParenthesized();
  ExprPtr ReadColumn();
  ExprPtr ReadCase();
  ExprPtr ReadCast();
  ExprPtr ReadCall();
  bool ReadKeywordArguments(Expr& call);
  void ReadTrimArguments(Expr& call);
  ExprPtr ReadArgument();
  static ExprPtr StructOf(const Place& place, const std::vector<SelectItem>& items);
  Window ReadWindow();
  FrameBound ReadFrameBound();
  SortItem ReadSortItem();

  // parse_queries.cc
  static Query SelectAllFrom(Query query);
  FromPtr ReadCommonTable();
  Query ReadSetOperations(bool intersections);
  Query ReadQueryPrimary();
  Query ReadValues();
  Select ReadSelect();
  void ReadGroupBy(Select& select);
  void ReadOrganization(Query& query);

  // parse_relations.cc
  bool AtAlias() const;
  FromPtr ReadFrom();
  FromPtr ReadJoins();
  std::optional<From::Join> ReadJoinKind();
  FromPtr ReadRelation();
  FromPtr ReadLateralView(FromPtr input);
  FromPtr ReadPivot(FromPtr input);
  void ReadTableAlias(From& from);

  std::span<const Token> tokens_;
  size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace assay::sparksql

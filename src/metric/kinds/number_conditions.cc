#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <cmath>

#include "column/to_text.h"
#include "keys/hash.h"
#include "metric/registry.h"

namespace assay {
namespace {

using Kind = Param::Kind;

/// Doubles keep all numbers of up to 15 digits apart, and are much faster to compare. Longer decimals, and any
/// integer or decimal beside a parameter that a double would change, are compared exactly.
bool NeedsExactness(const Values& values, const Number& parameter) {
  constexpr int kSafeDigits = 15;
  if (!values.IsExact() || !parameter.exact()) return false;
  return values.type().precision > kSafeDigits || Number::Parse(Number(parameter.ToDouble()).ToString()) != parameter;
}

/// All the conditions are made of this one. NaN is above everything, so it is never below.
Bitmap Below(const Values& values, const Number& bound, bool inclusive) {
  if (!NeedsExactness(values, bound)) return kernels::Below(values.Numbers().values, bound.ToDouble(), inclusive);
  const std::span<const double> nearest = values.Numbers().values;
  return Bitmap::Where(values.size(), [&](size_t i) {
    if (nearest[i] != bound.ToDouble()) return nearest[i] < bound.ToDouble();
    return inclusive ? Number(values.ExactAt(i)) <= bound : Number(values.ExactAt(i)) < bound;
  });
}

Bitmap Above(const Values& values, const Number& bound, bool inclusive) { return ~Below(values, bound, !inclusive); }

ValueTest Among(const std::vector<Number>& domain) {
  absl::flat_hash_set<uint64_t> known;
  for (const Number& member : domain) known.insert(KeyIdentity(member.ToDouble()));
  return [domain, known](const Values& values) {
    constexpr size_t kFew = 16;
    const auto exactly = [&](const Number& member) { return NeedsExactness(values, member); };
    if (domain.size() <= kFew) {
      Bitmap among(values.size());
      for (const Number& member : domain) among |= Above(values, member, true) & Below(values, member, true);
      return among;
    }
    const bool exact = values.IsExact() && std::ranges::any_of(domain, exactly);
    return Bitmap::Where(values.size(), [&, numbers = values.Numbers().values](size_t i) {
      return known.contains(KeyIdentity(numbers[i])) &&
             (!exact || std::ranges::find(domain, Number(values.ExactAt(i))) != domain.end());
    });
  };
}

ValueTest Not(ValueTest test) {
  return [test = std::move(test)](const Values& values) { return ~test(values); };
}

ValueTest Compared(const Params& p, Bitmap (*side)(const Values&, const Number&, bool)) {
  return [side, bound = p.Get<Number>("compareValue"), inclusive = p.Get<bool>("includeBound")](const Values& values) {
    return side(values, bound, inclusive);
  };
}

ValueTest Between(const Params& p, bool inclusive) {
  return [inclusive, lower = p.Get<Number>("lowerCompareValue"), upper = p.Get<Number>("upperCompareValue")](
             const Values& values) { return Above(values, lower, inclusive) & Below(values, upper, inclusive); };
}

ValueTest Formatted(const Params& p) {
  return [precision = p.Get<int64_t>("precision"), scale = p.Get<int64_t>("scale"),
          inbound = p.Get<std::string>("compareRule") == "inbound"](const Values& values) {
    return Bitmap::Where(values.size(), [&, numbers = values.Numbers().values](size_t i) {
      if (!std::isfinite(numbers[i])) return false;
      const auto [digits, point] = ShortestDigitsOf(numbers[i]);
      const bool precision_fits = std::max<int64_t>(std::ssize(digits), point) <= precision;
      const bool scale_fits = std::ssize(digits) - point <= scale;
      return inbound ? precision_fits && scale_fits : !precision_fits && !scale_fits;
    });
  };
}

}  // namespace

void AddNumberConditions(MetricRegistry& registry) {
  const auto add = [&](std::string name, std::string_view what, std::vector<Param> params,
                       ValueTest (*test)(const Params&)) {
    registry.Add({.name = std::move(name),
                  .doc = fmt::format("Counts cells whose number {}. A cell with no number never counts.", what),
                  .params = std::move(params),
                  .reversed = false,
                  .build = [test](const Params& p) { return CountCells(p, {test(p), HasNumber}); }});
  };
  const Param domain{"domain", Kind::kNumbers, "The numbers."};
  const Param value{"compareValue", Kind::kNumber, "The number to compare with."};
  const Param lower{"lowerCompareValue", Kind::kNumber, "The lower bound."};
  const Param upper{"upperCompareValue", Kind::kNumber, "The upper bound."};
  const Param bound{"includeBound", Kind::kBoolean, "Whether a number equal to a bound counts.", "false"};

  registry.Add({.name = "castedNumber",
                .doc = "Counts cells that can be read as a number.",
                .reversed = false,
                .build = [](const Params& p) { return CountCells(p, {HasNumber}); }});
  add("formattedNumber", "has digits within (inbound) or beyond (outbound) both the precision and the scale",
      {{.name = "precision",
        .kind = Kind::kInteger,
        .doc = "Digits, not counting leading zeros or zeros that end the fraction.",
        .least = 1},
       {.name = "scale", .kind = Kind::kInteger, .doc = "Digits after the point.", .least = 0},
       {.name = "compareRule",
        .kind = Kind::kChoice,
        .doc = "Which side counts.",
        .fallback = "inbound",
        .choices = {"inbound", "outbound"}}},
      Formatted);
  add("numberInDomain", "is in the list", {domain},
      [](const Params& p) { return Among(p.Get<std::vector<Number>>("domain")); });
  add("numberOutDomain", "is not in the list", {domain},
      [](const Params& p) { return Not(Among(p.Get<std::vector<Number>>("domain"))); });
  add("numberValues", "equals the given one", {value},
      [](const Params& p) { return Among({p.Get<Number>("compareValue")}); });
  add("numberLessThan", "is less than the given one", {value, bound},
      [](const Params& p) { return Compared(p, Below); });
  add("numberGreaterThan", "is greater than the given one", {value, bound},
      [](const Params& p) { return Compared(p, Above); });
  add("numberBetween", "lies between the bounds", {lower, upper, bound},
      [](const Params& p) { return Between(p, p.Get<bool>("includeBound")); });
  add("numberNotBetween", "lies outside the bounds", {lower, upper, bound},
      [](const Params& p) { return Not(Between(p, !p.Get<bool>("includeBound"))); });
}

}  // namespace assay

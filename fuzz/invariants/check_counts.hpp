#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/errors.hpp"
#include "invariants/invariant.hpp"

namespace hullwalk::farm {

/// For each invariant, how many answers it has judged, and how many it has skipped and why.
class CheckCounts {
 public:
  struct Row {
    std::string_view invariant;
    /// Empty in the row of the answers that were judged.
    std::string_view skip_reason;
    std::uint64_t count = 0;
  };

  /// One more answer. The invariant is an entry of the table.
  void add(const Invariant& invariant, std::string_view skip_reason, std::uint64_t count = 1);
  void add(const CheckCounts& more);
  /// In the order of the table.
  std::vector<Row> rows() const;
  std::uint64_t judged(std::string_view invariant) const;

 private:
  std::vector<std::vector<Row>> by_invariant_{invariants().size()};
};

/// Counts a check's result, and returns its failure with the invariant's id filled in.
MaybeFailure record(const Invariant& invariant, const CheckResult& result, CheckCounts& counts);

inline constexpr std::string_view kEarlierFailure = "the answer has already failed";

/// The entries of the table that have this kind of check.
template <class AnyCheck>
const std::vector<const Invariant*>& invariants_with() {
  static const std::vector<const Invariant*> chosen = [] {
    std::vector<const Invariant*> found;
    for (const Invariant& invariant : invariants()) {
      if (std::holds_alternative<AnyCheck>(invariant.check)) found.push_back(&invariant);
    }
    return found;
  }();
  return chosen;
}

/// Runs one check, unless the subject lacks a trait that it needs.
template <class Context>
CheckResult run_check(const Invariant& invariant, const Context& context, const Traits& traits) {
  const std::string_view lack = lacking_trait(invariant, traits);
  if (!lack.empty()) return CheckResult::skip(lack);
  try {
    return std::get<Check<Context>>(invariant.check)(context);
  } catch (const GeometryError&) {
    return CheckResult::skip("GEOS could not work out the geometry");
  }
}

/// Runs the checks of one kind in the table's order, and skips those after the first failure.
template <class Context>
MaybeFailure first_failure(const Context& context, const Traits& traits, CheckCounts& counts) {
  MaybeFailure failure;
  for (const Invariant* invariant : invariants_with<Check<Context>>()) {
    if (failure) {
      counts.add(*invariant, kEarlierFailure);
    } else {
      failure = record(*invariant, run_check(*invariant, context, traits), counts);
    }
  }
  return failure;
}

/// Counts one answer as skipped by every check of one kind.
template <class AnyCheck>
void skip_all(std::string_view reason, CheckCounts& counts) {
  for (const Invariant* invariant : invariants_with<AnyCheck>()) counts.add(*invariant, reason);
}

}  // namespace hullwalk::farm

#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <array>
#include "scene/geometry.hpp"

namespace hullwalk::farm {

/// The ids that the rest of the farm must know. Case files and databases hold ids, so none ever
/// changes.
namespace invariant {
inline constexpr std::string_view kPathValid = "path.valid";
inline constexpr std::string_view kPathExpected = "path.expected";
inline constexpr std::string_view kFloatAgreement = "float.agreement";
inline constexpr std::string_view kSameAnswer = "build.same-answer";
inline constexpr std::string_view kSubjectCrash = "subject.crash";
inline constexpr std::string_view kSubjectHang = "subject.hang";
inline constexpr std::string_view kSubjectProtocol = "subject.protocol";
inline constexpr std::string_view kSubjectGrowth = "subject.growth";
/// With the name of a measure by which `compare` has found a subject worse.
inline constexpr std::string_view kComparePrefix = "compare.";
/// A subject's own invariant `ID` is `own.ID`, and all are counted as one.
inline constexpr std::string_view kOwnPrefix = "own.";
inline constexpr std::string_view kOwnChecks = "subject.own-checks";

constexpr bool is_breakdown(std::string_view id) {
  return id == kSubjectCrash || id == kSubjectHang || id == kSubjectProtocol;
}
}  // namespace invariant

/// By the query's true status.
inline constexpr std::array<std::string_view, 3> kTruths{"reachable", "unreachable",
                                                         "blocked-start"};

/// One broken invariant in the answer to one query.
struct Failure {
  Failure(std::string_view broken, std::string_view kind, std::string explanation,
          std::optional<Vec> where = {})
      : invariant(broken), witness(kind), message(std::move(explanation)), spot(where) {}

  std::string invariant;
  /// The way in which it broke. It holds no numbers, so it stays the same while a scene shrinks.
  std::string witness;
  std::string message;
  std::optional<Vec> spot;
  /// Counted among the scene's queries, from 0.
  std::size_t query = 0;
  /// It showed only in a metamorphic variant of the scene.
  bool needs_variants = false;
  std::string log;
  /// Where it tells faults apart, the truth about the query: one of kTruths.
  std::string_view truth;
  /// The subject is right about the same query on the same map, if it is told nothing else.
  bool needs_history = false;
  /// When the run began in which the subject last answered this very query rightly, if it ever did.
  std::optional<std::int64_t> passed_at;

  /// The subject gave no answer at all.
  bool is_breakdown() const { return invariant::is_breakdown(invariant); }
  bool is_same_kind(const Failure& other) const {
    return invariant == other.invariant && witness == other.witness &&
           (truth == other.truth || truth.empty() || other.truth.empty());
  }
};

using MaybeFailure = std::optional<Failure>;

inline const Failure* find_same_kind(const std::vector<Failure>& failures, const Failure& kind) {
  for (const Failure& failure : failures) {
    if (failure.is_same_kind(kind)) return &failure;
  }
  return nullptr;
}

}  // namespace hullwalk::farm

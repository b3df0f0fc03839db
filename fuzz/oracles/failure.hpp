#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "scene/scene.hpp"

namespace hullwalk::farm {

/// Stable ids: case files and databases hold them.
namespace invariant {
inline constexpr std::string_view kHullClosed = "hull.closed";
inline constexpr std::string_view kHullTurns = "hull.turns";
inline constexpr std::string_view kHullSimple = "hull.simple";
inline constexpr std::string_view kHullClear = "hull.clear";
inline constexpr std::string_view kPathEndpoints = "path.endpoints";
inline constexpr std::string_view kPathValid = "path.valid";
inline constexpr std::string_view kPathStatus = "path.status";
inline constexpr std::string_view kPathNearest = "path.nearest";
inline constexpr std::string_view kPathTaut = "path.taut";
inline constexpr std::string_view kPathShortest = "path.shortest";
inline constexpr std::string_view kPathOctile = "path.octile";
inline constexpr std::string_view kPathWork = "path.work";
inline constexpr std::string_view kPathExpected = "path.expected";
inline constexpr std::string_view kFerryStatus = "ferry.status";
inline constexpr std::string_view kFerryLanding = "ferry.landing";
inline constexpr std::string_view kCrowdValid = "crowd.valid";
inline constexpr std::string_view kCrowdSpeed = "crowd.speed";
inline constexpr std::string_view kCrowdOverlap = "crowd.overlap";
inline constexpr std::string_view kCrowdArrival = "crowd.arrival";
inline constexpr std::string_view kCrowdStuck = "crowd.stuck";
inline constexpr std::string_view kCrowdOscillation = "crowd.oscillation";
inline constexpr std::string_view kCrowdJourney = "crowd.journey";
/// These compare the engine with itself, so its subjects report them, as errors.
inline constexpr std::array<std::string_view, 6> kSelfReported{
    "levels.agree", "levels.rebuilt", "levels.cache",
    "levels.route", "levels.queue",   "determinism.replay"};
inline constexpr std::string_view kFloatAgreement = "float.agreement";
inline constexpr std::string_view kMetamorphicStatus = "metamorphic.status";
inline constexpr std::string_view kMetamorphicGap = "metamorphic.gap";
inline constexpr std::string_view kMetamorphicLength = "metamorphic.length";
inline constexpr std::string_view kSameAnswer = "build.same-answer";
inline constexpr std::string_view kSubjectError = "subject.error";
inline constexpr std::string_view kSubjectCrash = "subject.crash";
inline constexpr std::string_view kSubjectHang = "subject.hang";
inline constexpr std::string_view kSubjectProtocol = "subject.protocol";

constexpr bool is_breakdown(std::string_view id) {
  return id == kSubjectCrash || id == kSubjectHang || id == kSubjectProtocol;
}
}  // namespace invariant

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

  /// The subject gave no answer at all.
  bool is_breakdown() const { return invariant::is_breakdown(invariant); }
  bool is_same_kind(const Failure& other) const {
    return invariant == other.invariant && witness == other.witness;
  }
};

using MaybeFailure = std::optional<Failure>;

inline const Failure* find_same_kind(const std::vector<Failure>& failures, const Failure& kind) {
  for (const Failure& failure : failures) {
    if (failure.is_same_kind(kind)) return &failure;
  }
  return nullptr;
}

/// For a failure that only some builds show: a cell of the matrix without it, and one with it.
struct CellPair {
  std::string good{};
  std::string bad{};
};

}  // namespace hullwalk::farm

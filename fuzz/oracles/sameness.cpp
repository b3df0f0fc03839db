#include "oracles/sameness.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scene/scene_text.hpp"

namespace hullwalk::farm {
namespace {

MaybeFailure difference_between(const Answer& ours, const Answer& theirs) {
  if (ours.reply != theirs.reply || ours.text != theirs.text) {
    return Failure(invariant::kSameAnswer, "status",
                   fmt::format("one build answers '{}' and the other '{}'", name_of(ours.reply),
                               name_of(theirs.reply)));
  }
  if (ours.points != theirs.points) {
    const auto parting = std::mismatch(ours.points.begin(), ours.points.end(),
                                       theirs.points.begin(), theirs.points.end());
    const Vec spot = *(parting.first != ours.points.end() ? parting.first : parting.second);
    return Failure(invariant::kSameAnswer, "points",
                   "the paths of two builds part at " + to_text(spot), spot);
  }
  if (ours.transport != theirs.transport)
    return Failure(invariant::kSameAnswer, "points", "two builds give different transport paths");
  if (ours.hash != theirs.hash || ours.reports != theirs.reports)
    return Failure(invariant::kSameAnswer, "crowd", "the crowds of two builds move differently");
  if (ours.hulls != theirs.hulls)
    return Failure(invariant::kSameAnswer, "hulls", "two builds give different hulls");
  if (ours.work == theirs.work) return std::nullopt;
  return Failure(invariant::kSameAnswer, "work",
                 fmt::format("one build counts {} work and the other {}", ours.work.value_or(0),
                             theirs.work.value_or(0)));
}

}  // namespace

MaybeFailure check_same_answers(const std::vector<Answer>& ours,
                                const std::vector<Answer>& theirs) {
  for (std::size_t i = 0; i < std::min(ours.size(), theirs.size()); ++i) {
    if (ours[i].is_breakdown() || theirs[i].is_breakdown()) break;
    if (MaybeFailure failure = difference_between(ours[i], theirs[i])) {
      failure->query = i;
      return failure;
    }
  }
  return std::nullopt;
}

}  // namespace hullwalk::farm

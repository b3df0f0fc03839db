#include "invariants/hull/hull_context.hpp"

#include <algorithm>

#include "rules/square/collision.hpp"

namespace hullwalk::farm {
namespace {

std::vector<HullEdge> edges_of(const Polyline& hull) {
  std::vector<HullEdge> edges;
  for (std::size_t i = 0; i < hull.size(); ++i) {
    const Vec to = hull[(i + 1) % hull.size()];
    edges.push_back(
        {hull[(i + hull.size() - 1) % hull.size()], hull[i], to, Box::around(hull[i], to)});
  }
  return edges;
}

/// Runs the checks on each hull of one answer, and keeps for each invariant its most telling
/// result.
class HullJudge {
 public:
  HullJudge(Ground& ground, const Traits& traits, const PathQuery& query)
      : ground_(ground), traits_(traits), query_(query) {
    for (std::size_t i = 0; i < invariants_.size(); ++i)
      results_.push_back(CheckResult::skip(kEarlierFailure));
  }

  /// False if the hull fails.
  bool judge(const Polyline& points) {
    std::pair key(query_.radius, points);
    Polyline& turned = key.second;
    // One that repeats its first point must not pass for the same hull without.
    if (points.front() != points.back())
      std::rotate(turned.begin(), std::min_element(turned.begin(), turned.end()), turned.end());
    const auto known = ground_.sound_hulls().find(key);
    if (known != ground_.sound_hulls().end()) {
      for (std::size_t i = 0; i < results_.size(); ++i)
        keep(i, CheckResult::skip(known->second[i]));
      return true;
    }
    const std::vector<HullEdge> edges = edges_of(turned);
    std::vector<std::string_view> skip_reasons;
    for (std::size_t i = 0; i < invariants_.size(); ++i) {
      CheckResult result =
          run_check(*invariants_[i], HullContext{ground_, traits_, query_, points, edges}, traits_);
      const bool has_failed = result.failure().has_value();
      skip_reasons.push_back(result.skip_reason());
      keep(i, std::move(result));
      if (has_failed) return false;
    }
    // Bounds the memory of a scene with thousands of queries and no edits.
    constexpr std::size_t kLongestKept = 1000;
    if (edges.size() <= kLongestKept)
      ground_.sound_hulls().emplace(std::move(key), std::move(skip_reasons));
    return true;
  }

  MaybeFailure finish(CheckCounts& counts) const {
    MaybeFailure found;
    for (std::size_t i = 0; i < invariants_.size(); ++i) {
      if (MaybeFailure failure = record(*invariants_[i], results_[i], counts))
        found = std::move(failure);
    }
    return found;
  }

 private:
  void keep(std::size_t index, CheckResult result) {
    if (results_[index].is_skipped() || !result.is_skipped()) results_[index] = std::move(result);
  }

  Ground& ground_;
  const Traits& traits_;
  const PathQuery& query_;
  const std::vector<const Invariant*>& invariants_ = invariants_with<Check<HullContext>>();
  std::vector<CheckResult> results_;
};

}  // namespace

MaybeFailure check_hulls(Ground& ground, const Traits& traits, const PathQuery& query,
                         const std::vector<Polyline>& hulls, CheckCounts& counts) {
  if (hulls.empty() || traits.has_other_geometry() || !ground.terrain().polygons().empty()) {
    skip_all<Check<HullContext>>(hulls.empty()
                                     ? "the answer has no hulls"
                                     : "hulls are judged for square units among rectangles",
                                 counts);
    return std::nullopt;
  }
  HullJudge judge(ground.seen_by(query.costs), traits, query);
  for (const Polyline& hull : hulls) {
    if (!judge.judge(without_repeats(hull))) break;
  }
  return judge.finish(counts);
}

}  // namespace hullwalk::farm

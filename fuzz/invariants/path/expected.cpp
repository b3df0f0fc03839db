// The answer is what the scene's author says it is: `expect=`, `shortest=`, `octile=`, `gap=`,
// `work=`.

#include <fmt/format.h>

#include <cmath>

#include "base/decimals.hpp"
#include "invariants/path/path_context.hpp"
#include "scene/scene_text.hpp"

namespace hullwalk::farm {
namespace {

constexpr std::string_view kNothingExpected = "the scene expects nothing of this answer";

constexpr std::string_view kOtherRules = "the scene's expectation is for other movement rules";

CheckResult unexpected(std::string_view key, const std::string& found, const Figure& figure) {
  return CheckResult::fail(
      key, fmt::format("{}, and the scene says {}={}", found, key, to_text(figure)));
}

CheckResult check_expected_work(const PathContext& path) {
  const std::optional<WorkBound>& bound = path.query.expected.work;
  if (!bound || bound->subject != lower_case(path.subject))
    return CheckResult::skip(kNothingExpected);
  if (!path.work) return CheckResult::skip("the subject reports no work");
  if (*path.work <= bound->steps) return CheckResult::pass();
  return CheckResult::fail(
      "work", fmt::format("the query took {} steps, and the scene says work={}:{}", *path.work,
                          bound->subject, bound->steps));
}

CheckResult check_expected_status(const PathContext& path) {
  const std::optional<PathStatus>& expected = path.query.expected.status;
  static const Traits plain_traits;
  const PathStatus given = path.reply.status;
  if (!expected) return CheckResult::skip(kNothingExpected);
  if (given > PathStatus::none) return CheckResult::skip("the query met its limit");
  if ((given == PathStatus::none ? PathStatus::nearest : given) == *expected)
    return CheckResult::pass();
  if (path.traits.names_movement_rules() && path.ground.terrain().polygons().empty() &&
      make_rules(path.ground, plain_traits)->true_status(path.query) == *expected)
    return CheckResult::skip(kOtherRules);
  if (path.traits.start_in_wall && *expected == PathStatus::blocked && !path.start_fits())
    return CheckResult::skip(kOtherRules);
  // The answer has passed, so either its tolerance forgave it or the scene is wrong.
  if (path.traits.tolerance > 0 && path.rules.true_status(path.query) == *expected)
    return CheckResult::pass();
  return CheckResult::fail("status", fmt::format("the answer is '{}', and the scene says expect={}",
                                                 name_of(given), name_of(*expected)));
}

/// Why a figure of the scene cannot be held against this answer; empty if it can.
std::string_view why_figure_is_moot(const PathContext& path, const std::optional<Figure>& figure) {
  if (!figure) return kNothingExpected;
  if (path.reply.status > PathStatus::none) return "the query met its limit";
  if (!path.start_fits()) return kOtherRules;
  return path.reply.points.empty() ? "the answer has no path" : "";
}

/// Whether the tolerance could shut a passage, which would lengthen a path by any amount.
bool may_shut_a_passage(const PathContext& path) {
  const Coord radius = path.query.radius;
  const Coord tolerance = path.traits.tolerance;
  return tolerance > 0 && (!path.ground.terrain().has_only_cells() ||
                           2 * radius / kCell != 2 * (radius + tolerance) / kCell);
}

CheckResult check_expected_gap(const PathContext& path) {
  const std::optional<Figure>& expected = path.query.expected.gap;
  if (const std::string_view reason = why_figure_is_moot(path, expected); !reason.empty())
    return CheckResult::skip(reason);
  if (path.traits.has_other_geometry()) return CheckResult::skip(kOtherRules);
  if (path.traits.tolerance > 0)
    return CheckResult::skip("path.nearest judges a gap with a tolerance");
  const Vec end = path.reply.points.back();
  const double gap = distance_in_cells(end, path.query.goal_box().closest_to(end));
  const double excess = gap - expected->value;
  const bool must_be_least = path.traits.nearest && path.traits.anywhere && !path.traits.partial &&
                             path.ground.terrain().polygons().empty();
  if (excess >= -expected->margin() && (excess <= expected->margin() || !must_be_least))
    return CheckResult::pass();
  return unexpected("gap",
                    fmt::format("the path ends {:.{}f} from the goal", gap,
                                decimals_to_tell_apart(gap, expected->value)),
                    *expected);
}

CheckResult check_expected_shortest(const PathContext& path) {
  const std::optional<Figure>& expected = path.query.expected.shortest;
  if (const std::string_view reason = why_figure_is_moot(path, expected); !reason.empty())
    return CheckResult::skip(reason);
  if (path.reply.status != PathStatus::reached) return CheckResult::skip("the goal is not reached");
  if (path.traits.has_other_geometry()) return CheckResult::skip(kOtherRules);
  const double length = length_of(path.reply.points);
  const double excess = length - expected->value;
  // A tolerance may open a pinch, so it leaves no lower bound.
  const bool has_floor = path.traits.tolerance == 0;
  const bool has_ceiling = path.traits.shortest && !may_shut_a_passage(path);
  if (!has_floor && !has_ceiling) return CheckResult::skip("the tolerance allows any length");
  if ((!has_floor || excess >= -expected->margin()) &&
      (!has_ceiling || excess <= expected->margin() + kLengthMargin + path.length_slack()))
    return CheckResult::pass();
  return unexpected("shortest",
                    fmt::format("the path is {:.{}f} long", length,
                                decimals_to_tell_apart(length, expected->value)),
                    *expected);
}

CheckResult check_expected_octile(const PathContext& path) {
  const std::optional<Figure>& expected = path.query.expected.octile;
  if (const std::string_view reason = why_figure_is_moot(path, expected); !reason.empty())
    return CheckResult::skip(reason);
  if (path.reply.status != PathStatus::reached) return CheckResult::skip("the goal is not reached");
  if (!promises_octile(path.traits, path.query) || !path.ground.terrain().has_only_cells())
    return CheckResult::skip("the subject does not promise the octile length");
  const auto [points, slack] = path.on_centres();
  const double length = length_of(points);
  if (std::abs(length - expected->value) <= expected->margin() + slack) return CheckResult::pass();
  return unexpected("octile",
                    fmt::format("the path is {:.{}f} long", length,
                                decimals_to_tell_apart(length, expected->value)),
                    *expected);
}

/// The first failure; or else a pass, if any expectation could be judged.
CheckResult check_expectations(const PathContext& path) {
  CheckResult overall = CheckResult::skip(kNothingExpected);
  if (path.query.expected == Expectations{}) return overall;
  for (const auto check : {check_expected_work, check_expected_status, check_expected_gap,
                           check_expected_shortest, check_expected_octile}) {
    CheckResult result = check(path);
    if (result.failure().has_value()) return result;
    if (overall.is_skipped() && result.skip_reason() != kNothingExpected)
      overall = std::move(result);
  }
  return overall;
}

}  // namespace

Invariant path_expected_invariant() {
  return {.id = invariant::kPathExpected,
          .check = check_expectations,
          .grouping = grouped_by<Grouping::Basis::scene>};
}

}  // namespace hullwalk::farm

#include "oracles/promises.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "oracles/optimum.hpp"
#include "oracles/passage.hpp"
#include "scene/scene_text.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

constexpr Coord kLargestSideSearchedAnyway = 128 * kCell;

bool bends_round_obstacle(const Space& space, Vec before, Vec bend, Vec after) {
  const Vec back = before - bend;
  const Vec on = after - bend;
  const int inward = sign(cross(back, on));
  if (inward == 0) return dot(back, on) < 0;
  const std::vector<Vec> free = space.free_diagonals(bend);
  return std::any_of(kDiagonals.begin(), kDiagonals.end(), [&](Vec diagonal) {
    return sign(cross(back, diagonal)) == inward && sign(cross(diagonal, on)) == inward &&
           std::find(free.begin(), free.end(), diagonal) == free.end();
  });
}

/// Each point may be off by the tolerance along both axes, which changes two legs.
double length_slack(const Trial& trial) {
  const auto points = static_cast<double>(trial.answer.points.size());
  return 3 * points * in_cells(trial.traits.tolerance);
}

bool is_judged_by_octile(const Trial& trial) {
  return promises_octile(trial.traits, trial.query) && trial.ground.terrain().rects().empty();
}

Failure unexpected(std::string_view key, const std::string& found, const Figure& figure) {
  return {
      invariant::kPathExpected, key,
      fmt::format("{}, and the scene says {}={:.{}f}", found, key, figure.value, figure.decimals)};
}

MaybeFailure check_expected_lengths(const Trial& trial) {
  const Expectations& expected = trial.query.expected;
  const double length = trial.answer.length();
  const std::string found = fmt::format("the path is {:.5f} long", length);
  if (expected.shortest) {
    const double excess = length - expected.shortest->value;
    const double margin = expected.shortest->margin();
    if (excess < -margin || (trial.traits.shortest && excess > margin + kLengthMargin)) {
      return unexpected("shortest", found, *expected.shortest);
    }
  }
  if (expected.octile && is_judged_by_octile(trial) &&
      std::abs(length - expected.octile->value) > expected.octile->margin()) {
    return unexpected("octile", found, *expected.octile);
  }
  return std::nullopt;
}

MaybeFailure check_expected_gap(const Trial& trial) {
  const std::optional<Figure>& expected = trial.query.expected.gap;
  if (!expected) return std::nullopt;
  const double gap = distance_in_cells(
      trial.answer.points.back(), trial.query.goal_box().closest_to(trial.answer.points.back()));
  const double excess = gap - expected->value;
  const double margin = expected->margin();
  const bool must_be_least = trial.traits.nearest && trial.traits.anywhere;
  if (excess >= -margin && (excess <= margin || !must_be_least)) return std::nullopt;
  return unexpected("gap", fmt::format("the path ends {:.5f} from the goal", gap), *expected);
}

MaybeFailure check_expected_work(const Trial& trial) {
  const std::optional<WorkBound>& bound = trial.query.expected.work;
  const std::uint64_t work = trial.answer.work.value_or(0);
  if (!bound || bound->subject != lower_case(trial.subject) || work <= bound->steps)
    return std::nullopt;
  return Failure(invariant::kPathExpected, "work",
                 fmt::format("the query took {} steps, and the scene says work={}:{}", work,
                             bound->subject, bound->steps));
}

Reply true_status(const Trial& trial) {
  const std::vector<Vec> exits = trial.exact().exits(trial.query);
  if (exits.empty()) return Reply::blocked;
  const auto faces = trial.ground.zones(trial.query.radius).reachable(trial.query.start, exits);
  const std::optional<Vec> closest = closest_point(faces, trial.query.goal_box());
  return closest && trial.query.shortfall(*closest) == 0 ? Reply::reached : Reply::nearest;
}

}  // namespace

bool promises_octile(const Traits& traits, const PathQuery& query) {
  return traits.octile && query.has_point_goal() && query.smooth != true && query.radius == 0 &&
         query.start == centre_of_cell(query.start) && query.goal == centre_of_cell(query.goal);
}

MaybeFailure check_taut(const Trial& trial) {
  // A path that stops at its range ends on a rounded point, which may slacken its last bend.
  if (!trial.traits.taut || trial.traits.tolerance > 0 || !trial.query.has_point_goal())
    return std::nullopt;
  const Polyline points = without_repeats(trial.answer.points);
  for (std::size_t i = 2; i < points.size(); ++i) {
    if (!bends_round_obstacle(trial.exact(), points[i - 2], points[i - 1], points[i])) {
      return Failure(invariant::kPathTaut, "slack-bend",
                     "the path bends at " + to_text(points[i - 1]) + ", round no corner",
                     points[i - 1]);
    }
  }
  return std::nullopt;
}

MaybeFailure check_shortest(const Trial& trial) {
  if (!trial.traits.shortest || trial.answer.reply != Reply::reached || trial.query.margin ||
      !trial.query.has_point_goal()) {
    return std::nullopt;
  }
  const double length = trial.answer.length();
  const std::optional<double> shorter =
      shortest_length(trial.tight(), trial.query, length - kLengthMargin - length_slack(trial));
  if (!shorter || *shorter >= length - kLengthMargin - length_slack(trial)) return std::nullopt;
  return Failure(
      invariant::kPathShortest, "too-long",
      fmt::format("the path is {:.5f} long, and the shortest is {:.5f}", length, *shorter));
}

MaybeFailure check_octile(const Trial& trial) {
  if (trial.answer.reply != Reply::reached || !is_judged_by_octile(trial)) return std::nullopt;
  const PathQuery& query = trial.query;
  // On a large map the search takes far longer than the subject's, and the scene has the figure.
  if (query.expected.octile && trial.ground.terrain().bounds().x1 > kLargestSideSearchedAnyway)
    return std::nullopt;
  const double length = priced_length(trial.ground.terrain(), query.costs, trial.answer.points);
  const std::optional<double> best =
      octile_length(trial.ground.terrain(), query.costs, query.start, query.goal);
  if (!best || std::abs(length - *best) <= kLengthMargin + length_slack(trial)) return std::nullopt;
  return Failure(
      invariant::kPathOctile, length > *best ? "too-long" : "too-short",
      fmt::format("the path costs {:.5f}, and the best in 8 directions {:.5f}", length, *best));
}

MaybeFailure check_work(const Trial& trial) {
  if (!trial.answer.work) return std::nullopt;
  const std::uint64_t work = *trial.answer.work;
  const std::optional<std::uint64_t>& budget = trial.query.budget;
  if (budget && (work > *budget || (trial.answer.reply == Reply::out_of_work && work < *budget))) {
    return Failure(invariant::kPathWork, work > *budget ? "over-budget" : "gave-up-early",
                   fmt::format("the query took {} steps of a budget of {}", work, *budget));
  }
  // A few looks across the whole world from each corner: linear in both, which no loop can keep to.
  const Box& world = trial.ground.terrain().bounds();
  const auto per_box = 16 * static_cast<std::uint64_t>(16 + (world.x1 + world.y1) / kCell / 8);
  // A router may also take each cell once, in each of its few searches.
  const auto for_cells = static_cast<std::uint64_t>(
      trial.traits.routes ? 4 * (world.x1 / kCell) * (world.y1 / kCell) : 0);
  if (work <= for_cells + 4 * per_box ||
      work <= for_cells + (trial.ground.box_count() + 4) * per_box)
    return std::nullopt;
  return Failure(
      invariant::kPathWork, "unbounded",
      fmt::format("the query took {} steps among {} obstacles", work, trial.ground.box_count()));
}

MaybeFailure check_expectations(const Trial& trial) {
  if (MaybeFailure failure = check_expected_work(trial)) return failure;
  const std::optional<Reply>& expected = trial.query.expected.status;
  const Reply reply = trial.answer.reply == Reply::none ? Reply::nearest : trial.answer.reply;
  if (reply > Reply::blocked) return std::nullopt;
  if (expected && reply != *expected) {
    // The answer has passed, so either its tolerance forgave it or the scene is wrong.
    if (trial.traits.tolerance > 0 && true_status(trial) == *expected) return std::nullopt;
    return Failure(invariant::kPathExpected, "status",
                   fmt::format("the answer is '{}', and the scene says expect={}",
                               name_of(trial.answer.reply), name_of(*expected)));
  }
  // A tolerance may open or close a passage, which changes a figure by any amount.
  if (trial.answer.points.empty() || trial.traits.tolerance > 0) return std::nullopt;
  MaybeFailure failure = check_expected_gap(trial);
  if (!failure && reply == Reply::reached) failure = check_expected_lengths(trial);
  return failure;
}

}  // namespace hullwalk::farm

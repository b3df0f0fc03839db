#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <set>
#include <utility>
#include <vector>

#include "scene/transform.hpp"
#include "triage/reductions.hpp"

namespace hullwalk::farm {
namespace {

using Axis = Coord Vec::*;

std::set<Coord> values_along(const Scene& scene, Axis axis) {
  std::set<Coord> values;
  with_points_mapped(scene, [&](Vec p) {
    values.insert(p.*axis);
    return p;
  });
  return values;
}

Scene with_axis_mapped(const Scene& scene, Axis axis, const std::function<Coord(Coord)>& map) {
  return with_points_mapped(scene, [&](Vec p) {
    p.*axis = map(p.*axis);
    return p;
  });
}

Scene without_band(const Scene& scene, Axis axis, Coord begin, Coord width) {
  const auto close_up = [&](Coord v) { return v <= begin ? v : std::max(begin, v - width); };
  Scene result = with_axis_mapped(scene, axis, close_up);
  result.size.*axis -= width;
  return result;
}

/// A number of a statement, and the one that it should move toward.
struct Reducible {
  Coord* value;
  Coord toward;
};

std::vector<Reducible> sliders_of(Statement& statement) {
  using Sliders = std::vector<Reducible>;
  return match(
      statement,
      [](Edit& edit) {
        Box& box = edit.box;
        return Sliders{{&box.x0, box.x1}, {&box.y0, box.y1}, {&box.x1, box.x0}, {&box.y1, box.y0}};
      },
      [](PathQuery& query) {
        return Sliders{{&query.start.x, query.goal.x},
                       {&query.start.y, query.goal.y},
                       {&query.goal.x, query.start.x},
                       {&query.goal.y, query.start.y},
                       {&query.radius, 0},
                       {&query.range, 0}};
      },
      [](Command& command) {
        Sliders sliders;
        if (Vec* place = place_of(command))
          sliders = {{&place->x, place->x}, {&place->y, place->y}};
        if (auto* chase = std::get_if<ChaseUnit>(&command)) sliders.push_back({&chase->range, 0});
        auto* order = std::get_if<MoveUnits>(&command);
        if (order != nullptr && order->range != 0) sliders.push_back({&order->range, 0});
        if (order != nullptr && order->to)
          sliders.insert(sliders.end(),
                         {{&order->to->x, order->goal.x}, {&order->to->y, order->goal.y}});
        return sliders;
      },
      [](Tick&) { return Sliders{}; });
}

/// Tries the values that `choices` proposes for each number in turn, and keeps the first that
/// holds.
void vary_each_number(Shrinker& shrinker,
                      std::vector<Coord> (*choices)(Coord value, Coord toward)) {
  for (std::size_t i = 0; i < shrinker.scene().statements.size() && !shrinker.is_out_of_time();
       ++i) {
    for (std::size_t number = 0; i < shrinker.scene().statements.size(); ++number) {
      Scene candidate = shrinker.scene();
      const std::vector<Reducible> reducibles = sliders_of(candidate.statements[i]);
      if (number >= reducibles.size()) break;
      for (const Coord choice : choices(*reducibles[number].value, reducibles[number].toward)) {
        *reducibles[number].value = choice;
        if (shrinker.attempt(candidate)) break;
      }
    }
  }
}

Coord widest_step(Coord room) {
  return static_cast<Coord>(std::bit_floor(static_cast<std::uint64_t>(room)));
}

std::vector<Coord> closer_values(Coord value, Coord toward) {
  std::vector<Coord> choices;
  for (Coord step = widest_step(std::abs(toward - value)); step >= kCell; step /= 2) {
    choices.push_back(toward > value ? value + step : value - step);
  }
  return choices;
}

}  // namespace

std::vector<Coord> rounder_values(Coord value, Coord /*toward*/) {
  std::vector<Coord> choices{round_down(value, kCell) + kCell / 2,
                             round_up(value, kCell) - kCell / 2};
  for (const Coord step : {kCell, kCell / 4, kCell / 8, kCell / 64, kCell / 1024}) {
    choices.insert(choices.end(), {round_down(value, step), round_up(value, step)});
  }
  choices.erase(std::unique(choices.begin(), choices.end()), choices.end());
  return choices;
}

void remove_bands(Shrinker& shrinker) {
  for (const Axis axis : {&Vec::x, &Vec::y}) {
    std::set<Coord> cuts{0, shrinker.scene().size.*axis};
    for (const Coord value : values_along(shrinker.scene(), axis)) {
      cuts.insert(std::clamp<Coord>(round_up(value, kCell), 0, shrinker.scene().size.*axis));
    }
    // From the far end, so that the bands still to come keep their places.
    for (auto end = cuts.rbegin(); *end != 0 && !shrinker.is_out_of_time(); ++end) {
      const Coord begin = *std::next(end);
      Coord room = *end - begin;
      for (Coord width = room; width >= kCell; width = widest_step(std::min(room, width - 1))) {
        if (shrinker.attempt(without_band(shrinker.scene(), axis, begin, width))) room -= width;
      }
    }
  }
}

void remove_pairs_of_bands(Shrinker& shrinker) {
  // remove_bands() takes out any wider stretch with nothing in it.
  constexpr Coord kLargestSideTried = 32 * kCell;
  for (const Axis axis : {&Vec::x, &Vec::y}) {
    if (shrinker.scene().size.*axis > kLargestSideTried || shrinker.scene().has_crowd()) continue;
    for (Coord begin = shrinker.scene().size.*axis - 2 * kCell; begin >= 0; begin -= kCell) {
      if (shrinker.attempt(without_band(shrinker.scene(), axis, begin, 2 * kCell))) begin -= kCell;
    }
  }
}

void lower_costs(Shrinker& shrinker) {
  std::set<std::uint8_t> kinds;
  for (const PathQuery* query : every<PathQuery>(shrinker.scene())) {
    for (const auto& change : query->costs.changes()) kinds.insert(change.first);
  }
  for (const std::uint8_t kind : kinds) {
    for (const std::uint8_t most : std::array<std::uint8_t, 7>{1, 2, 3, 4, 6, 10, 30}) {
      Scene candidate = shrinker.scene();
      for (PathQuery* query : every<PathQuery>(candidate))
        query->costs.set(kind, std::min(query->costs.of(kind), most));
      if (shrinker.attempt(std::move(candidate))) break;
    }
  }
}

void round_numbers(Shrinker& shrinker) {
  // Equal numbers move together first, since a fault often lives in their being equal.
  for (const Axis axis : {&Vec::x, &Vec::y}) {
    for (const Coord value : values_along(shrinker.scene(), axis)) {
      if (value % kCell == 0 || shrinker.is_out_of_time()) continue;
      for (const Coord rounder : rounder_values(value, 0)) {
        const auto replace = [&](Coord v) { return v == value ? rounder : v; };
        if (shrinker.attempt(with_axis_mapped(shrinker.scene(), axis, replace))) break;
      }
    }
  }
  vary_each_number(shrinker, rounder_values);
}

void shrink_extents(Shrinker& shrinker) { vary_each_number(shrinker, closer_values); }

}  // namespace hullwalk::farm

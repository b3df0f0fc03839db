// Places round a goal. Each unit claims one of its own, so that none has to push for the goal
// itself. Two neighbours swap theirs whenever that shortens the sum of their squared distances,
// which leaves no two ways crossed and nobody walled off by those that came first.

#include <algorithm>
#include <set>
#include <tuple>

#include "base/min_heap.hpp"
#include "crowd/stages.hpp"

namespace hullwalk::detail {
namespace {

Rect body_at(Point centre, Fixed radius) { return grown(bounding_rect(centre, centre), radius); }

/// The free places for one size of unit, the closest first, by a flood fill over a lattice.
class PlaceFinder {
 public:
  PlaceFinder(const Simulation& sim, const Body& body, Point centre, std::span<const Rect> taken)
      : world_(sim.world.data()),
        body_(body),
        obstacles_(sim.obstacles_for(body)),
        centre_(centre),
        pitch_(body.radius * 2 +
               std::clamp(share_of(body.radius, 1, 2), cell_fraction(1, 16), cell_fraction(1, 2))) {
    for (const Rect& other : taken) {
      const Rect room = grown(other, body.radius);
      const auto first = [&](Fixed side, Fixed from) {
        return static_cast<std::int32_t>(
                   divide((side - from).raw(), pitch_.raw(), Rounding::floor)) +
               1;
      };
      for (std::int32_t y = first(room.y0, centre.y); point_of(0, y).y < room.y1; ++y) {
        for (std::int32_t x = first(room.x0, centre.x); point_of(x, 0).x < room.x1; ++x)
          covered_.emplace(x, y);
      }
    }
    if (obstacles_.blocked_quadrants(to_vec<Fixed>(centre)) != kAllQuadrants) reach(0, 0);
  }

  /// None once there is no place within this distance of the centre.
  std::optional<Point> next(Fixed furthest) {
    WorkMeter unmetered;
    while (!open_.empty()) {
      const auto [distance, x, y] = open_.top();
      const Point from = point_of(x, y);
      open_.pop();
      if (distance_between(from, centre_) > furthest) continue;
      const Quadrants blocked = obstacles_.blocked_quadrants(to_vec<Fixed>(from));
      for (const Node step : kSteps) {
        const bool is_new = !seen_.contains({x + step.x, y + step.y});
        if (is_new && !is_pinch(blocked) &&
            can_move_straight(obstacles_, from, blocked, point_of(x + step.x, y + step.y),
                              unmetered))
          reach(x + step.x, y + step.y);
      }
      if (!covered_.contains({x, y})) return from;
    }
    return std::nullopt;
  }

 private:
  Point point_of(std::int32_t x, std::int32_t y) const {
    return centre_ + Offset{pitch_ * x, pitch_ * y};
  }
  void reach(std::int32_t x, std::int32_t y) {
    seen_.emplace(x, y);
    // Dear ground counts as further off, but not so far that the units no longer stand together.
    const bool is_dear = cost_at(world_, body_, point_of(x, y)) > cost_at(world_, body_, centre_);
    open_.push({(std::int64_t{x} * x + std::int64_t{y} * y) * (is_dear ? 3 : 1), x, y});
  }

  const WorldData& world_;
  const Body& body_;
  GrownWorld<Fixed> obstacles_;
  Point centre_;
  Fixed pitch_;
  std::set<std::pair<std::int32_t, std::int32_t>> covered_;
  std::set<std::pair<std::int32_t, std::int32_t>> seen_;
  MinHeap<std::tuple<std::int64_t, std::int32_t, std::int32_t>> open_;
};

/// Hands out the places so that the units in front get those furthest on.
void hand_out(Simulation& sim, std::span<UnitIndex> units, std::vector<Point> places,
              Point centre) {
  const auto rank = [&](UnitIndex index) {
    return std::pair(squared_distance(sim.state.units[index].at(), centre), index);
  };
  std::sort(units.begin(), units.end(),
            [&](UnitIndex a, UnitIndex b) { return rank(a) < rank(b); });
  const Offset way = offset_between(sim.state.units[units[units.size() / 2]].at(), centre);
  const auto depth = [&](Point place) {
    return std::tuple(-dot(offset_between(centre, place), way), place.x, place.y);
  };
  std::sort(places.begin(), places.end(), [&](Point a, Point b) { return depth(a) < depth(b); });
  for (std::size_t i = 0; i < units.size(); ++i) {
    Unit& unit = sim.state.units[units[i]];
    // With no place left, it settles wherever the others let it.
    retarget(sim, unit, i < places.size() ? places[i] : centre);
    unit.place.is_claimed = true;
  }
}

/// The widest first, each size on its own lattice. No unit stands further off than in single file.
void claim_loosely(Simulation& sim, std::vector<UnitIndex> units, Point centre,
                   std::vector<Rect>& taken) {
  const auto kind = [&](UnitIndex index) {
    return std::pair(-sim.state.units[index].radius(), sim.state.units[index].body.movement.index);
  };
  std::sort(units.begin(), units.end(), [&](UnitIndex a, UnitIndex b) {
    return std::pair(kind(a), a) < std::pair(kind(b), b);
  });
  Fixed widest = units.empty() ? Fixed{} : sim.state.units[units.front()].radius();
  for (const Rect& other : taken) widest = std::max(widest, share_of(other.x1 - other.x0, 1, 2));
  const auto others = static_cast<std::int64_t>(units.size() + taken.size()) - 1;
  const Fixed furthest = Fixed::from_raw(
      std::min<std::int64_t>(others * std::max(widest * 4, widest * 2 + cell_fraction(1, 2)).raw(),
                             kMaxFormationSide.raw()));
  for (auto first = units.begin(), end = first; first != units.end(); first = end) {
    end = std::find_if(first, units.end(),
                       [&](UnitIndex index) { return kind(index) != kind(*first); });
    const Body& body = sim.state.units[*first].body;
    PlaceFinder finder(sim, body, centre, taken);
    std::vector<Point> places;
    for (std::optional<Point> place;
         std::ssize(places) < end - first && (place = finder.next(furthest));)
      places.push_back(*place);
    for (const Point place : places) taken.push_back(body_at(place, body.radius));
    hand_out(sim, {first, end}, std::move(places), centre);
  }
}

/// Returns the units whose slots cannot be reached from the centre, straight or by way of another.
std::vector<UnitIndex> claim_slots(Simulation& sim, std::vector<UnitIndex> units, Point centre,
                                   Offset heading, std::vector<Rect>& taken) {
  constexpr std::size_t kSlotsTried = 6;
  const auto rank = [&](UnitIndex index) {
    return std::pair(length_squared(sim.state.units[index].place.slot), index);
  };
  std::sort(units.begin(), units.end(),
            [&](UnitIndex a, UnitIndex b) { return rank(a) < rank(b); });
  const std::size_t foreign = taken.size();
  std::vector<Point> reached;
  std::erase_if(units, [&](UnitIndex index) {
    Unit& unit = sim.state.units[index];
    const Point spot = within_limits(centre + offset_along(heading, unit.place.slot.x) +
                                     offset_along(perp_right(heading), unit.place.slot.y));
    const Rect body = body_at(spot, unit.radius());
    const auto leads_there = [&](Point from) {
      return can_follow_path(sim.obstacles_for(unit.body), std::array{from, spot}, {}) &&
             !is_pinch(sim.obstacles_for(unit.body).blocked_quadrants(to_vec<Fixed>(from)));
    };
    const auto latest =
        reached.end() - static_cast<std::ptrdiff_t>(std::min(reached.size(), kSlotsTried));
    if (std::any_of(taken.begin(), taken.begin() + static_cast<std::ptrdiff_t>(foreign),
                    [&](const Rect& other) { return touch(other, body); }) ||
        (!leads_there(centre) && std::none_of(latest, reached.end(), leads_there)))
      return false;
    reached.push_back(spot);
    taken.push_back(body);
    retarget(sim, unit, spot);
    unit.place.is_claimed = true;
    return true;
  });
  return units;
}

/// Whether a friend with another order is on its way to stand close to this unit's goal.
bool is_bound_for_nearby(const Unit& other, const Unit& unit, Fixed reach) {
  return other.is_walking() && other.at() != other.place.spot &&
         other.body.team == unit.body.team && other.orders.queue.empty() &&
         other.orders.destination.is_point() && other.orders.unit_count > 1 &&
         chebyshev_length(offset_between(other.place.spot, unit.orders.destination.goal)) <= reach;
}

bool may_swap(const Unit& a, const Unit& b) {
  return a.gathers_with(b) && a.place.is_claimed && b.place.is_claimed &&
         a.radius() == b.radius() && a.body.movement == b.body.movement &&
         a.place.is_goal_unreachable == b.place.is_goal_unreachable && !b.is_busy() &&
         !b.is_shut_out() &&
         (a.is_walking() || b.is_walking() || !(a.is_restless() || b.is_restless())) &&
         (a.orders.formation == b.orders.formation ||
          std::max(a.orders.unit_count, b.orders.unit_count) == 1);
}

}  // namespace

void claim_places(Simulation& sim, std::span<const UnitIndex> units, Point centre, Offset heading,
                  std::vector<Rect> taken) {
  const Unit& first = sim.state.units[units.front()];
  const Fixed reach = share_of(spacing_of(first.body),
                               std::min<std::int64_t>(2 * floor_sqrt(std::ssize(units)), 20), 1);
  for (const Unit& other : sim.state.units) {
    if (other.exists() && other.place.is_claimed &&
        (other.gathers_with(first) || is_bound_for_nearby(other, first, reach)))
      taken.push_back(body_at(other.place.spot, other.radius()));
  }
  std::vector<UnitIndex> left(units.begin(), units.end());
  if (first.orders.destination.formation != Formation::loose)
    left = claim_slots(sim, std::move(left), centre, heading, taken);
  claim_loosely(sim, std::move(left), centre, taken);
}

void claim_missing_places(Simulation& sim) {
  const std::vector<Unit>& units = sim.state.units;
  const auto lacks_a_place = [](const Unit& unit) {
    return unit.is_walking() && !unit.place.is_claimed && !unit.corridor.needs_route &&
           unit.orders.destination.is_point();
  };
  if (std::none_of(units.begin(), units.end(), lacks_a_place)) return;
  // Those of one goal together, and among them those that have a place first.
  std::vector<UnitIndex>& sorted = sim.scratch.indices;
  sorted.clear();
  for (UnitIndex index = 0; index < units.size(); ++index) {
    const Unit& unit = units[index];
    if (lacks_a_place(unit) || (unit.exists() && unit.place.is_claimed && unit.gathers_with(unit)))
      sorted.push_back(index);
  }
  const auto key = [&](UnitIndex index) {
    const Unit& unit = units[index];
    const Point goal = unit.orders.destination.goal;
    return std::tuple(goal.x, goal.y, unit.body.team, !unit.place.is_claimed, unit.place.spot.x,
                      unit.place.spot.y, index);
  };
  std::sort(sorted.begin(), sorted.end(),
            [&](UnitIndex a, UnitIndex b) { return key(a) < key(b); });
  for (auto first = sorted.begin(), end = first; first != sorted.end(); first = end) {
    end = std::find_if(first, sorted.end(),
                       [&](UnitIndex index) { return !units[index].gathers_with(units[*first]); });
    if (units[end[-1]].place.is_claimed) continue;
    std::vector<Rect> taken;
    for (; units[*first].place.is_claimed; ++first)
      taken.push_back(body_at(units[*first].place.spot, units[*first].radius()));
    // The routes of those that cannot reach the goal may end in several places.
    for (auto next = first; first != end; first = next) {
      const Point centre = units[*first].place.spot;
      next = std::find_if(first, end,
                          [&](UnitIndex index) { return units[index].place.spot != centre; });
      claim_loosely(sim, {first, next}, centre, taken);
    }
  }
}

void swap_places(Simulation& sim, UnitIndex index) {
  constexpr std::uint64_t kTicksBetweenLooks = 4;
  Unit& unit = sim.state.units[index];
  if (unit.at() == unit.place.spot || unit.is_busy() || unit.is_shut_out() ||
      !sim.is_due(index, kTicksBetweenLooks) || !unit.gathers_with(unit))
    return;
  const Group* group = sim.group_of(unit);
  const bool is_marching = group != nullptr && group->march.is_on;
  const auto aim_of = [&](UnitIndex one) {
    return is_marching ? sim.intents[one].slot : sim.state.units[one].place.spot;
  };
  // A swap that gains less is not worth the turn.
  std::pair<std::int64_t, UnitIndex> best{-Number<Fixed>::times(unit.radius(), unit.radius()),
                                          index};
  sim.neighbours.for_each_near(unit.at(), unit.radius() * 3, [&](UnitIndex other_index) {
    const Unit& other = sim.state.units[other_index];
    const std::pair gain{dot(offset_between(unit.at(), other.at()),
                             offset_between(aim_of(index), aim_of(other_index))),
                         other_index};
    if (gain >= best || !overlaps(unit.body, other.body, std::min(unit.radius(), kOneCell) * 2) ||
        !may_swap(unit, other))
      return;
    const Group* theirs = sim.group_of(other);
    if (is_marching ? theirs != group : theirs != nullptr && theirs->march.is_on) return;
    best = gain;
  });
  Unit& other = sim.state.units[best.second];
  const Point ours = unit.place.spot;
  const Point theirs = other.place.spot;
  if (&other == &unit || !can_retarget(sim, unit, theirs) || !can_retarget(sim, other, ours))
    return;
  other.place.has_lent_its_spot =
      other.place.has_lent_its_spot || (!other.is_walking() && other.at() == theirs);
  retarget(sim, unit, theirs);
  retarget(sim, other, ours);
  // Two that jostle each other could swap for ever, and take the way back each time for progress.
  for (Unit* one : {&unit, &other}) {
    Fixed& owed = one->progress.distance_owed;
    if (other.is_walking() && unit.is_walking() && one->progress.setbacks > 0)
      owed = std::min(owed + distance_between(ours, theirs), one->orders.longest_retreat);
  }
  std::swap(unit.place.slot, other.place.slot);
  std::swap(sim.intents[index].slot, sim.intents[best.second].slot);
  // An idle unit sets out for its new place at once.
  for (Unit* one : {&unit, &other}) one->place.ticks_away = kTuning.ticks_before_returning;
}

}  // namespace hullwalk::detail

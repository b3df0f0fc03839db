// Splits the units of an order into groups that can share a route, and plans those routes.

#include <algorithm>
#include <bitset>
#include <tuple>

#include "crowd/stages.hpp"
#include "hullwalk/queries.hpp"

namespace hullwalk::detail {
namespace {

const std::bitset<kTerrainKinds>& passable_kinds(const Simulation& sim, const Unit& unit) {
  return sim.world.data().passability_of(unit.body.movement).passable_kinds;
}

bool may_go_wherever(const Simulation& sim, const Unit& unit, const Unit& guide) {
  return (passable_kinds(sim, guide) & ~passable_kinds(sim, unit)).none();
}

/// The median on each axis, which a few units that are far off do not move.
Point middle_of(const Simulation& sim, const std::vector<UnitIndex>& units) {
  const auto median = [&](Fixed Point::*axis) {
    std::vector<Fixed> values;
    values.reserve(units.size());
    for (const UnitIndex index : units) values.push_back(sim.state.units[index].at().*axis);
    std::sort(values.begin(), values.end());
    return Fixed::from_raw(
        (std::int64_t{values[(values.size() - 1) / 2].raw()} + values[values.size() / 2].raw()) /
        2);
  };
  return {median(&Point::x), median(&Point::y)};
}

/// The side of a square that holds them all in formation.
Fixed side_of(const Simulation& sim, const std::vector<UnitIndex>& units) {
  std::int64_t area = 0;
  for (const UnitIndex index : units)
    area += Number<Fixed>::times(spacing_of(sim.state.units[index].body),
                                 spacing_of(sim.state.units[index].body));
  return Fixed::from_raw(std::min<std::int64_t>(floor_sqrt(area), kMaxFormationSide.raw()));
}

/// The most restricted unit, then the widest, and then the one closest to the middle.
UnitIndex choose_guide(const Simulation& sim, const std::vector<UnitIndex>& units) {
  const Point middle = middle_of(sim, units);
  const auto rank = [&](UnitIndex index) {
    const Unit& unit = sim.state.units[index];
    return std::tuple(passable_kinds(sim, unit).count(), -unit.radius(),
                      squared_distance(unit.at(), middle), index);
  };
  return *std::min_element(units.begin(), units.end(),
                           [&](UnitIndex a, UnitIndex b) { return rank(a) < rank(b); });
}

/// Takes out of `units` those that can follow the guide: they fit its route, and it or one of its
/// followers is in their sight.
std::vector<UnitIndex> take_followers(const Simulation& sim, std::vector<UnitIndex>& units,
                                      UnitIndex guide_index, Fixed reach, const auto& fits_route) {
  constexpr std::size_t kFollowersTried = 8;
  const Unit& guide = sim.state.units[guide_index];
  const auto distance = [&](UnitIndex index) {
    return std::pair(squared_distance(sim.state.units[index].at(), guide.at()), index);
  };
  std::sort(units.begin(), units.end(),
            [&](UnitIndex a, UnitIndex b) { return distance(a) < distance(b); });
  std::vector<UnitIndex> followers{guide_index};
  std::erase_if(units, [&](UnitIndex index) {
    const Unit& unit = sim.state.units[index];
    if (index == guide_index) return true;
    if (distance_between(unit.at(), guide.at()) > reach || !fits_route(unit)) return false;
    const auto is_seen = [&](UnitIndex other) {
      return has_short_cut(sim, unit.body, sim.state.units[other].at());
    };
    const auto latest = followers.end() - static_cast<std::ptrdiff_t>(
                                              std::min(followers.size() - 1, kFollowersTried));
    if (!is_seen(guide_index) && std::none_of(latest, followers.end(), is_seen)) return false;
    followers.push_back(index);
    return true;
  });
  std::sort(followers.begin(), followers.end());
  return followers;
}

void go_alone(Simulation& sim, Unit& unit) {
  unit.corridor.group = 0;
  unit.corridor.needs_route = true;
  if (sim.may_search()) plan_own_path(sim, unit);
}

/// Plans the groups of one order, the largest likely first.
class OrderPlanner {
 public:
  OrderPlanner(Simulation& sim, std::vector<UnitIndex> units, std::vector<Rect> taken)
      : sim_(sim),
        left_(std::move(units)),
        taken_(std::move(taken)),
        destination_(sim.state.units[left_.front()].orders.destination),
        side_(side_of(sim, left_)) {}

  void run() {
    // Beyond this many groups, the units that are left go by themselves.
    constexpr int kMostGroups = 8;
    for (int groups = 0; groups < kMostGroups && !left_.empty(); ++groups) plan_next_group();
    loners_.insert(loners_.end(), left_.begin(), left_.end());
    reaching_.insert(reaching_.end(), left_.begin(), left_.end());
    if (!reaching_.empty()) {
      std::sort(reaching_.begin(), reaching_.end());
      form_ranks(sim_, reaching_, first_heading_);
      claim_places(sim_, reaching_, destination_.goal,
                   destination_.facing != Offset{} ? destination_.facing : last_heading_, taken_);
    }
    for (const UnitIndex index : loners_) go_alone(sim_, sim_.state.units[index]);
  }

 private:
  /// A formation keeps together, even if its most restricted member is not its widest.
  Fixed radius_of_route(const Unit& guide) const {
    Fixed radius = guide.radius();
    for (const UnitIndex index : left_) {
      const Unit& unit = sim_.state.units[index];
      if (destination_.formation != Formation::loose && may_go_wherever(sim_, unit, guide))
        radius = std::max(radius, unit.radius());
    }
    return radius;
  }

  const Path& plan_route(const Body& guide, Fixed radius) {
    const Point start = nearest_free_point(sim_.world, guide.position, radius, guide.movement)
                            ->value_or(guide.position);
    return sim_.plan_route({start, destination_.goal, radius, guide.came_from, guide.movement});
  }

  /// Narrows the group to its guide, if the route for its widest member is of no use.
  const Path& plan_route_of(Group& group, const Body& guide) {
    const Path& path = plan_route(guide, group.radius);
    if (group.radius == guide.radius ||
        (path.status == Status::reached && has_short_cut(sim_, guide, path.points.front())))
      return path;
    group.radius = guide.radius;
    return plan_route(guide, group.radius);
  }

  void plan_next_group() {
    const UnitIndex guide_index = choose_guide(sim_, left_);
    const Unit& guide = sim_.state.units[guide_index];
    Group group{.radius = radius_of_route(guide), .movement = guide.body.movement};
    const Path& path = plan_route_of(group, guide.body);
    const bool reaches = path.status == Status::reached;
    group.route.assign(path.points.empty() ? std::span(&guide.body.position, 1)
                                           : std::span<const Point>(path.points));
    // On a long way, a formation has the time to gather.
    Fixed reach = (side_ + kOneCell) * 2;
    if (destination_.formation != Formation::loose)
      reach = std::max(
          reach + kOneCell * 2,
          Fixed::from_raw(std::min<ArcLength>(group.route.length() / 3, kMaxFormationSide.raw())));
    const auto fits_route = [&](const Unit& unit) {
      // A unit of another kind may get through where the guide cannot.
      if (!reaches) return unit.radius() == guide.radius() && unit.body.movement == group.movement;
      return unit.radius() <= group.radius && may_go_wherever(sim_, unit, guide);
    };
    const std::vector<UnitIndex> members =
        take_followers(sim_, left_, guide_index, reach, fits_route);
    if (members.size() == 1 || path.points.empty()) {
      loners_.insert(loners_.end(), members.begin(), members.end());
    } else {
      add_group(std::move(group), members, reaches);
    }
    if (!reaches) return;
    if (reaching_.empty()) {
      MeasuredPath& route = sim_.scratch.path_to_segment;
      route.assign(path.points);
      first_heading_ = route.heading_at(0, kTuning.easing_distance * 2);
      last_heading_ = route.heading_at(route.length(), kTuning.easing_distance * 2);
    }
    reaching_.insert(reaching_.end(), members.begin(), members.end());
  }

  void add_group(Group group, const std::vector<UnitIndex>& members, bool reaches) {
    const std::uint32_t number = ++sim_.state.groups_made;
    group.members = members;
    group.march.is_on = reaches && destination_.formation != Formation::loose;
    group.march.leader = std::max<ArcLength>(
        projection(offset_between(group.route.points().front(), middle_of(sim_, members)),
                   group.route.heading_at(0, kTuning.easing_distance))
            .raw(),
        0);
    group.swept_tiles.assign(sim_.world, group.route.points(), group.radius);
    for (const UnitIndex index : members) {
      Unit& unit = sim_.state.units[index];
      unit.corridor.group = number;
      unit.corridor.segment = group.route.segment_at(0);
      if (!reaches)
        unit.place = {
            .spot = group.route.points().back(), .is_claimed = false, .is_goal_unreachable = true};
    }
    sim_.state.groups.emplace(number, std::move(group));
  }

  Simulation& sim_;
  std::vector<UnitIndex> left_;
  std::vector<Rect> taken_;
  Destination destination_;
  Fixed side_;
  /// Those that get places round the goal itself, and those that go by paths of their own.
  std::vector<UnitIndex> reaching_;
  std::vector<UnitIndex> loners_;
  Offset first_heading_{kOneCell, {}};
  Offset last_heading_{kOneCell, {}};
};

}  // namespace

void plan_order(Simulation& sim, std::vector<UnitIndex> units, std::vector<Rect> taken) {
  if (units.empty()) return;
  for (const UnitIndex index : units) {
    Unit& unit = sim.state.units[index];
    reset_way(unit);
    unit.place = {unit.orders.destination.goal, false};
  }
  if (sim.state.units[units.front()].orders.destination.is_point() &&
      (units.size() > 1 || !taken.empty()))
    return OrderPlanner(sim, std::move(units), std::move(taken)).run();
  for (const UnitIndex index : units) go_alone(sim, sim.state.units[index]);
}

void prune_groups(Simulation& sim) {
  for (auto& [number, group] : sim.state.groups) {
    std::uint32_t rearmost = 0;
    std::erase_if(group.members, [&, own = number](UnitIndex index) {
      const Corridor& corridor = sim.state.units[index].corridor;
      if (corridor.group == own) rearmost = std::max(rearmost, corridor.segment);
      return corridor.group != own;
    });
    sim.drop_segments(group, group.members.empty() ? 0 : rearmost + 1);
    const std::size_t leg = group.route.leg_at(
        group.route.length() - (ArcLength{rearmost} + 1) * MeasuredPath::kSegmentLength);
    group.rear_leg = std::max(group.rear_leg, static_cast<std::uint32_t>(leg));

    group.speed = kMaxSpeed;
    group.half_width = group.half_depth = {};
    for (const UnitIndex index : group.members) {
      const Unit& unit = sim.state.units[index];
      group.speed = std::min(group.speed, top_speed_of(sim, unit.body));
      group.half_width = std::max(group.half_width, magnitude(unit.place.slot.y));
      group.half_depth = std::max(group.half_depth, magnitude(unit.place.slot.x));
    }
  }
  std::erase_if(sim.state.groups, [](const auto& entry) { return entry.second.members.empty(); });
}

}  // namespace hullwalk::detail

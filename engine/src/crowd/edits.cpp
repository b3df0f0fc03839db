// What units do about changes to the world.

#include <utility>

#include "crowd/simulation.hpp"
#include "hullwalk/queries.hpp"

namespace hullwalk::detail {
namespace {

/// False if it did not have to move.
bool move_out(Simulation& sim, Unit& unit) {
  if (sim.ground_of(unit).blocked_quadrants(to_vec<Fixed>(unit.at)) != kAllQuadrants) return false;
  const std::optional<Point> free =
      *nearest_free_point(sim.world, unit.at, unit.radius, unit.movement);
  if (!free) {
    come_to_rest(unit, UnitState::gave_up, GiveUpReason::no_room);
    return false;
  }
  unit.at = unit.came_from = *free;
  unit.velocity = {};
  return true;
}

/// Whether a path is now blocked from this leg on. The watch only tells when cells are worth a
/// look.
bool is_cut(const Simulation& sim, bool have_rects_changed, Route& watch,
            std::span<const Point> points, std::size_t leg, Fixed radius, ClassId movement) {
  if (leg >= points.size() || !(have_rects_changed || watch.is_stale(sim.world, leg))) return false;
  watch.assign(sim.world, points, radius);
  return !can_follow({sim.world.data(), radius, movement}, points.subspan(leg), {});
}

}  // namespace

void react_to_edits(Simulation& sim) {
  const std::pair revisions(sim.world.data().revision, sim.world.data().rect_revision);
  const auto before = std::exchange(sim.checked_against, revisions);
  if (before == revisions) return;
  // A crowd that was just loaded has no watches yet, and looks at everything too.
  const bool by_rects = !before || before->second != revisions.second;
  for (UnitIndex index = 0; index < sim.state.units.size(); ++index) {
    Unit& unit = sim.state.units[index];
    if (!unit.exists()) continue;
    const bool has_moved = move_out(sim, unit);
    // The jump is its move on this tick.
    sim.intents[index].has_had_turn = has_moved;
    if (!unit.is_under_way()) continue;
    if (has_moved) unit.detour.clear();
    if (unit.is_alone &&
        (has_moved || is_cut(sim, by_rects, unit.watch, unit.path.points,
                             unit.path.next - std::size_t{1}, unit.radius, unit.movement))) {
      come_to_rest(unit, unit.state);
      set_out_alone(sim, unit);
    }
  }
  for (auto& [order, group] : sim.state.groups) {
    // One that has just found no room is at rest, and no plan may touch it.
    std::erase_if(group.members,
                  [&](UnitIndex index) { return !sim.state.units[index].is_under_way(); });
    if (is_cut(sim, by_rects, group.watch, group.course.points(), group.rear_leg, group.radius,
               group.movement) &&
        !plan_group(sim, group)) {
      group.members.clear();
    }
  }
}

}  // namespace hullwalk::detail

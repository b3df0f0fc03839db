// In the open, a formation takes its shape and keeps it, and each size of unit has its own spacing.

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <set>
#include "invariants/crowd/crowd_check.hpp"
#include "invariants/crowd/formation_shape.hpp"

namespace hullwalk::farm {
namespace {

class FormationCheck final : public CrowdCheck {
 public:
  void on_all_moved() override {
    constexpr std::uint64_t kTicksBetweenLooks = 16;
    if (crowd().tick % kTicksBetweenLooks == 0) check_formations();
  }
  void on_last_tick(const Tick& /*statement*/, const TickReply& /*reply*/) override {
    check_formations();
  }

 private:
  void check_formations() {
    std::set<const TrackedOrder*> seen;
    for (const auto& [number, unit] : crowd().units) {
      if (unit.order && unit.order->is_formation() && seen.insert(unit.order.get()).second)
        check_formation(*unit.order);
    }
  }

  /// The whole march has room, and nobody else is near it.
  bool is_undisturbed(const TrackedOrder& order, const Box& march) const {
    return order.edits == crowd().edits.size() &&
           std::all_of(crowd().units.begin(), crowd().units.end(), [&](const auto& entry) {
             const TrackedUnit& unit = entry.second;
             if (unit.order.get() == &order) return crowd().is_open(unit.birth.costs, march);
             return unit.last_moved <= order.tick && !march.touches(unit.body());
           });
  }

  void check_formation(const TrackedOrder& order) {
    const std::vector<const TrackedUnit*> members = crowd().members_of(order);
    if (order.checkpoints.empty() || members.size() != order.size)
      return skip("the formation has lost a member");
    if (const std::string_view reason = order.why_no_single_way(); !reason.empty())
      return skip(reason);
    const FormationShape shape(order, members);
    const Vec goal = order.move()->goal;
    const double half =
        (order.move()->shape == MoveUnits::Shape::box ? 0.75 : 1.5) * std::sqrt(shape.area()) +
        order.room_for_one();
    Box march = Box::around(shape.start(), goal).grown(static_cast<Coord>(half * kCell));
    double scatter = 0;
    for (const auto& [number, walker] : order.checkpoints.front().walkers) {
      march = march.including(walker.at);
      scatter = std::max(scatter, distance_in_cells(walker.at, shape.start()));
    }

    const bool is_at_rest =
        std::none_of(members.begin(), members.end(),
                     [](const TrackedUnit* unit) { return unit->is_under_way(); });
    // The edge of the world may narrow it on the way, but it has room to form up at its goal.
    const Box site = Box::around(goal, goal).grown(static_cast<Coord>(half * kCell));
    if (is_at_rest)
      march = march.clipped(crowd().ground.terrain().bounds().grown(-1))
                  .including(site.low())
                  .including(site.high());
    if (!is_undisturbed(order, march)) return skip("the formation is not alone in the open");
    const double to_form_up = 4 * (half + scatter);
    if (!is_at_rest && distance_in_cells(shape.start(), shape.middle()) < to_form_up)
      return skip("the formation may still be forming");
    pass();
    const std::string size =
        fmt::format("is in a formation that is {:.1f} cells broad and {:.1f} deep", shape.breadth(),
                    shape.depth());
    // On the march, and more so as it halts, it may stretch a little.
    const double leeway = is_at_rest ? 1 : 1.5;
    // It may turn to its final facing at any time on the way.
    const bool has_a_heading = order.move()->facing
                                   ? is_at_rest
                                   : distance_in_cells(shape.start(), goal) >= 2 * (half + scatter);
    if (is_at_rest) check_spacing(members);
    if (shape.sprawl() > leeway) fail("sprawls", *members.front(), size);
    if (members.size() >= kFewestForAShape && has_a_heading && shape.distortion() > leeway)
      fail("misshapen", *members.front(), size);
  }

  void check_spacing(const std::vector<const TrackedUnit*>& members) {
    for (const TrackedUnit* unit : members) {
      const bool has_a_neighbour =
          std::any_of(members.begin(), members.end(), [&](const TrackedUnit* other) {
            const double room =
                (room_for_a_unit(unit->radius()) + room_for_a_unit(other->radius())) / 2;
            // The closest may stand on a diagonal.
            return other != unit && distance_in_cells(unit->at, other->at) <= 1.5 * room;
          });
      if (!has_a_neighbour)
        fail("spaced-out", *unit, "stands apart from all others of its formation");
    }
  }
};

}  // namespace

Invariant crowd_formation_invariant() {
  return promised_crowd_invariant<FormationCheck>("crowd.formation", &Traits::keeps_formation);
}

}  // namespace hullwalk::farm

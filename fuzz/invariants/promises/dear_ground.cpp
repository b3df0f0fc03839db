// A unit goes round dear ground where that is cheaper.

#include <fmt/format.h>
#include <cmath>
#include "invariants/promises/journey_promise.hpp"
#include "rules/any_angle/block_costs.hpp"

namespace hullwalk::farm {
namespace {

class DearGroundCheck final : public JourneyPromise {
 public:
  void on_step(const TrackedUnit& unit, const UnitStep& step) override {
    if (!unit.set_out || unit.birth.costs.is_flat()) return;
    const PathPrice price = BlockCosts(crowd().ground.cell_costs(unit.birth.costs), unit.radius())
                                .price_of({unit.at, step.to}, crowd().traits.tolerance);
    Bill& bill = bills_[unit.number()];
    if (!is_current(bill, unit)) bill = {unit.order, crowd().edits.size()};
    bill.price = {bill.price.cost + price.cost, std::max(bill.price.scale, price.scale)};
  }

 private:
  /// What a unit has paid on one journey.
  struct Bill {
    std::shared_ptr<TrackedOrder> order{};
    std::size_t edits = 0;
    PathPrice price{};
  };

  bool is_current(const Bill& bill, const TrackedUnit& unit) const {
    return bill.order == unit.order && bill.edits == crowd().edits.size();
  }

  std::string_view why_not_covered(const TrackedUnit& unit, const Journey& journey) const override {
    const auto bill = bills_.find(unit.number());
    if (bill == bills_.end() || !is_current(bill->second, unit) ||
        crowd().ground.cell_costs(unit.birth.costs).are_all_equal())
      return "the unit has not walked where costs differ";
    return JourneyPromise::why_not_covered(unit, journey);
  }

  std::optional<Breach> breach_in(const TrackedUnit& unit, const Journey& journey) const override {
    const PathPrice& paid = bills_.at(unit.number()).price;
    // A group is broad, so its flanks may brush the dear ground.
    const double brushed = std::sqrt(static_cast<double>(crowd().census.units)) *
                           room_for_a_unit(crowd().census.widest_radius);
    // To walk further on the cheapest ground is for other promises to judge.
    const double further = std::max(journey.walked - journey.length, 0.0) *
                           crowd().ground.cell_costs(unit.birth.costs).cheapest();
    const double allowed = Journey::with_slack(journey.cost) + further +
                           (1 + brushed + journey.misled_cells(unit)) * paid.scale;
    if (paid.cost <= allowed) return std::nullopt;
    return Breach{"crosses",
                  fmt::format("has paid {:.0f} for its ground, and its best route costs {:.0f}",
                              paid.cost, journey.cost)};
  }

  std::map<std::uint32_t, Bill> bills_;
};

}  // namespace

Invariant crowd_dear_ground_invariant() {
  return promised_crowd_invariant<DearGroundCheck>("crowd.dear-ground",
                                                   &Traits::avoids_dear_ground);
}

}  // namespace hullwalk::farm

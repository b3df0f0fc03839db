// A unit walks no further than its best route, forming up and giving way need.

#include <fmt/format.h>
#include "base/decimals.hpp"
#include "invariants/promises/journey_promise.hpp"

namespace hullwalk::farm {
namespace {

class DirectCheck final : public JourneyPromise {
  std::string_view why_not_covered(const TrackedUnit& /*unit*/,
                                   const Journey& journey) const override {
    return journey.follows_an_edit ? "the map has changed since the order" : "";
  }

  std::optional<Breach> breach_in(const TrackedUnit& unit, const Journey& journey) const override {
    const double allowed = journey.allowed_distance(unit);
    if (journey.walked <= allowed) return std::nullopt;
    return Breach{
        journey.is_alone ? "detours-alone"
                         : (unit.order->is_formation() ? "detours-in-formation" : "detours"),
        fmt::format(
            "has walked {0:.{3}f} cells; its route has {1:.1f}, and the promise allows {2:.{3}f}",
            journey.walked, journey.length, allowed,
            decimals_to_tell_apart(journey.walked, allowed, 1))};
  }
};

}  // namespace

Invariant crowd_direct_invariant() {
  return promised_crowd_invariant<DirectCheck>("crowd.direct", &Traits::direct);
}

}  // namespace hullwalk::farm

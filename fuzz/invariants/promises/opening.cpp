// Soon after the map changes, a unit that is under way takes the route that is now the best.

#include <fmt/format.h>
#include "invariants/promises/journey_promise.hpp"

namespace hullwalk::farm {
namespace {

class OpeningCheck final : public JourneyPromise {
  std::string_view why_not_covered(const TrackedUnit& /*unit*/,
                                   const Journey& journey) const override {
    return journey.follows_an_edit ? "" : "the map has not changed since the order";
  }

  std::optional<Breach> breach_in(const TrackedUnit& unit, const Journey& journey) const override {
    if (journey.walked <= journey.allowed_distance(unit)) return std::nullopt;
    return Breach{
        "keeps-old-route",
        fmt::format("has walked {:.1f} cells since the map changed, where {:.1f} would do",
                    journey.walked, journey.length)};
  }
};

}  // namespace

Invariant crowd_opening_invariant() {
  return promised_crowd_invariant<OpeningCheck>("crowd.opening", &Traits::takes_openings);
}

}  // namespace hullwalk::farm

// A unit arrives in about the time that its best route and the queue at its narrowest passage take.

#include <fmt/format.h>
#include "invariants/promises/journey_promise.hpp"

namespace hullwalk::farm {
namespace {

class TimelyCheck final : public JourneyPromise {
 public:
  void on_giving_up(TrackedUnit& unit, UnitReport::State reason) override {
    if (reason != UnitReport::State::hemmed_in) return;
    is_giving_up_ = true;
    judge(unit);
    is_giving_up_ = false;
  }

 private:
  std::optional<Breach> breach_in(const TrackedUnit& unit, const Journey& journey) const override {
    constexpr double kTicksToSetOut = 10;
    // A queue may move at half the pace of its units.
    constexpr double kSlownessOfAQueue = 2;
    if (is_giving_up_)
      return Breach{"gives-up", "gives up, though the others could let it through"};
    const double speed = in_cells(crowd().census.slowest_speed);
    const double cells = Journey::with_slack(journey.longest) + journey.room +
                         kSlownessOfAQueue * journey.queue + journey.misled_cells(unit);
    const double allowed = cells / speed + static_cast<double>(journey.corners) + kTicksToSetOut;
    if (static_cast<double>(journey.ticks) <= allowed) return std::nullopt;
    return Breach{
        journey.is_alone ? "late-alone" : (journey.queue > 0 ? "late-through-passage" : "late"),
        fmt::format("has been under way for {} ticks; its route takes {:.0f}, and the promise "
                    "allows {:.0f}",
                    journey.ticks, journey.length / speed, std::floor(allowed))};
  }

  bool is_giving_up_ = false;
};

}  // namespace

Invariant crowd_timely_invariant() {
  return promised_crowd_invariant<TimelyCheck>("crowd.timely", &Traits::timely);
}

}  // namespace hullwalk::farm

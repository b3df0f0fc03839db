#pragma once

#include <map>
#include "invariants/crowd/crowd_check.hpp"

namespace hullwalk::farm {

/// A unit's walk since its order or since the last edit of the map, beside the ideal one. Lengths
/// are in cells.
struct Journey {
  Vec from{};
  std::uint64_t ticks = 0;
  double walked = 0;
  bool follows_an_edit = false;
  bool is_alone = false;

  /// Of the unit's best route. Where costs differ, no route that is as cheap is longer.
  double length = 0;
  double cost = 0;
  std::size_t corners = 0;
  /// The longest such route in its formation, which it may wait for.
  double longest = 0;
  /// For forming up, giving way and finding a place among the others.
  double room = 0;
  /// How long the queue of all the units is at the narrowest passage of the route.
  double queue = 0;

  /// A route may be as much longer than the best as a planner's may.
  static double with_slack(double best) { return 1.15 * best + 2; }
  /// What the unit may walk in vain before it takes note of an edit, and then back.
  double misled_cells(const TrackedUnit& unit) const;
  double allowed_distance(const TrackedUnit& unit) const {
    return with_slack(length) + room + queue + misled_cells(unit);
  }
};

inline constexpr double kTicksToNoticeAnEdit = 60;

/// A promise about each journey. A unit is judged when it arrives, and while it is still under way
/// at the end of a statement.
class JourneyPromise : public CrowdCheck {
 public:
  void on_arrival(TrackedUnit& unit, Vec /*spot*/) final { judge(unit); }
  void on_last_tick(const Tick& statement, const TickReply& reply) final;

 protected:
  struct Breach {
    std::string_view witness;
    std::string what;
  };

  /// Empty if the promise covers such a journey.
  virtual std::string_view why_not_covered(const TrackedUnit& unit, const Journey& journey) const;
  /// It is asked first about a straight way with no queue, which spares most searches.
  virtual std::optional<Breach> breach_in(const TrackedUnit& unit,
                                          const Journey& journey) const = 0;

  void judge(const TrackedUnit& unit);

 private:
  OptimalPath best_route(const TrackedUnit& unit, Vec from) const;
  double length_of_route(const TrackedUnit& unit, const OptimalPath& route) const;
  /// Returns why there is no telling; empty if the journey now has its true ideal.
  std::string_view work_out_ideal(const TrackedUnit& unit, Journey& journey);

  /// By formation and its number of checkpoints.
  std::map<std::pair<std::shared_ptr<TrackedOrder>, std::size_t>, double> longest_;
};

}  // namespace hullwalk::farm

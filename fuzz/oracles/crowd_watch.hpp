#pragma once

#include <deque>
#include <span>

#include "oracles/failure.hpp"
#include "oracles/ground.hpp"

namespace hullwalk::farm {

/// Follows a crowd through a scene, and holds each tick to the Crowd invariants.
class CrowdWatch {
 public:
  explicit CrowdWatch(Ground& ground) : ground_(ground) {}

  void note_edit() {
    ++edits_;
    still_since_ = tick_;
  }
  void note(const Command& command);

  /// For `tick` and `settle`: the first failure of each invariant.
  std::vector<Failure> judge(const PathQuery& query, const Answer& answer);

  /// The units that have neither arrived nor given up on a goal that is out of reach.
  std::size_t stuck() const;

 private:
  using State = UnitReport::State;

  struct Order {
    Command command;
    std::vector<Vec> origins{};
    Coord widest = 0;
    std::size_t edits = 0;
    std::uint64_t tick = 0;
    bool has_met_the_busy = false;
    /// Of a `meet`: the spot of the first to arrive.
    std::optional<Vec> first_spot{};
  };

  struct Watched {
    std::uint32_t number;
    Command birth;
    Vec at;
    Vec came_from = at;
    /// When the tick began.
    Vec before = at;
    State state = State::arrived;
    bool was_slipping = false;
    bool was_moved_out = false;
    bool is_busy = false;
    bool is_stuck = false;
    std::shared_ptr<Order> order{};
    /// The tick of its order, or on which it last slipped.
    std::uint64_t patient_since = 0;
    /// The last tick on which it was under way.
    std::uint64_t idle_since = 0;
    double travelled = 0;
    std::deque<std::uint64_t> reversals{};

    bool is_under_way() const { return UnitReport::is_under_way(state); }
    Coord radius() const { return birth.radius; }
  };

  Space space_of(const Watched& unit) {
    return ground_.seen_by(unit.birth.costs).space(unit.radius());
  }
  void fail(std::string_view id, std::string_view witness, const Watched& unit,
            const std::string& what);

  void judge_tick(std::span<const UnitReport> reports);
  void check_move(Watched& unit, Vec to);
  void check_moving_out(Watched& unit, Vec to);
  void check_overlaps();
  void check_pair(const Watched& a, const Watched& b);

  // crowd_endings.cpp
  void check_state(Watched& unit, const UnitReport& report);
  void check_arrival(Watched& unit, Vec spot);
  void check_landing(Watched& unit, Vec spot, double extent);
  void check_giving_up(Watched& unit, State reason);
  bool has_been_near_the_busy(const Watched& unit) const;
  void check_failed_meeting(Watched& unit);
  void check_courtesy(const Watched& unit);
  void check_journey(const Watched& unit);
  void check_settled(const Answer& answer);

  Ground& ground_;
  std::map<std::uint32_t, Watched> units_;
  /// From left to right, as of the last tick. Emptied when units come or go.
  std::vector<Watched*> by_x_;
  /// Where units have stopped being busy, and on which tick.
  std::vector<std::pair<Vec, std::uint64_t>> posts_left_;
  Command rules_;
  std::uint64_t tick_ = 0;
  /// The last tick with a move, an edit or a command.
  std::uint64_t still_since_ = 0;
  std::size_t edits_ = 0;
  std::vector<Failure> failures_;
};

}  // namespace hullwalk::farm

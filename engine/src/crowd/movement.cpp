// The moves themselves, one unit after another. Each is a straight step that the planners' own rule
// allows, and that sweeps through no other unit.

#include <algorithm>
#include <utility>

#include "crowd/simulation.hpp"

namespace hullwalk::detail {
namespace {

constexpr std::uint8_t kTicksOfAPlea = 3;
constexpr std::uint8_t kTicksBetweenDetours = 10;
constexpr std::uint8_t kTicksBetweenTurningsBack = 6;
// Before a unit asks one that is going its way, and before a plea is passed on in every direction.
constexpr std::uint8_t kTicksOfPoliteness = 4;
// Those ahead move first, so that a queue advances as one. This bounds the stack.
constexpr int kLongestQueue = 64;
constexpr std::size_t kMostBlockers = 8;
// Or a fast unit would dash far ahead of a slow one that asks, and back again, over and over.
constexpr Fixed kFastestRetreat = cells_of(1, 4);

/// The units in the way of a step, lowest first, or the lowest of them.
struct Blockers {
  std::array<UnitIndex, kMostBlockers> units{};
  std::size_t count = 0;

  void add(UnitIndex index) {
    if (count == units.size() && index > units.back()) return;
    std::size_t place = count < units.size() ? count++ : count - 1;
    for (; place > 0 && units[place - 1] > index; --place) units[place] = units[place - 1];
    units[place] = index;
  }
  std::span<const UnitIndex> all() const { return std::span(units).first(count); }
};

/// Whether a point that moves by `step` enters the open square of this half side round `centre`.
bool sweeps_into(Offset step, Offset centre, Fixed reach) {
  const auto is_beyond = [&](Fixed move, Fixed at) {
    return std::max(move, Fixed{}) <= at - reach || std::min(move, Fixed{}) >= at + reach;
  };
  return !is_beyond(step.x, centre.x) && !is_beyond(step.y, centre.y) &&
         magnitude(dot(to_the_right(step), centre)) <
             Number<Fixed>::times(magnitude(step.x) + magnitude(step.y), reach);
}

// A unit lets those in its way go first, to a depth of kLongestQueue.
// NOLINTBEGIN(misc-no-recursion)
class Turn {
 public:
  Turn(Simulation& sim, UnitIndex index, int depth)
      : sim_(sim),
        index_(index),
        unit_(sim.state.units[index]),
        intent_(sim.intents[index]),
        depth_(depth) {}

  void take() {
    if (std::exchange(intent_.has_had_turn, true) || !unit_.exists()) return;
    const bool must_yield = unit_.plea.ticks_left > 0 && !unit_.is_slipping && !unit_.is_busy();
    for (std::uint8_t* timer : {&unit_.plea.ticks_left, &unit_.detour_pause, &unit_.turn_pause}) {
      if (*timer > 0) --*timer;
    }
    last_move_ = between(unit_.came_from, unit_.at);
    unit_.velocity = {};
    if (must_yield) {
      give_way();
      if (unit_.plea.precedence.order != unit_.order)
        unit_.ground_given =
            std::min(unit_.ground_given + length_of(unit_.velocity), kMostGroundGiven);
    } else if (intent_.step != Offset{}) {
      const bool is_free = go();
      unit_.bumps = is_free ? 0 : static_cast<std::uint8_t>(std::min(unit_.bumps + 1, 200));
    }
  }

 private:
  bool is_bumping_mode() const { return sim_.state.rules.mode == CrowdMode::bumping; }
  Unit& unit(UnitIndex index) const { return sim_.state.units[index]; }

  Blockers blockers_of(Offset step) const {
    Blockers found;
    sim_.neighbours.for_each_near(unit_.at, unit_.radius + unit_.speed, [&](UnitIndex index) {
      const Unit& other = unit(index);
      if (index != index_ && !unit_.may_overlap(other) && (other.is_busy() || !unit_.is_slipping) &&
          sweeps_into(step, between(unit_.at, other.at), unit_.radius + other.radius) &&
          !overlaps(unit_, other)) {
        found.add(index);
      }
    });
    return found;
  }

  bool ground_allows(Offset step) const {
    return step != Offset{} && sim_.sees(unit_, unit_.at + step);
  }

  /// A unit that has just turned back stands a moment rather than turn back again.
  void make_move(Offset step) {
    if (dot(step, last_move_) < 0) {
      if (unit_.turn_pause > 0) return;
      unit_.turn_pause = kTicksBetweenTurningsBack;
    }
    unit_.came_from = std::exchange(unit_.at, unit_.at + step);
    unit_.velocity = step;
  }

  bool try_step(Offset step) {
    if (!ground_allows(step) || blockers_of(step).count > 0) return false;
    make_move(step);
    return true;
  }

  /// Along whatever it has run into, as far as that brings it on.
  bool slide() {
    const Offset way = between(unit_.at, intent_.aim.value_or(unit_.at));
    const Offset across = at_most({way.x, {}}, intent_.pace);
    const Offset down = at_most({{}, way.y}, intent_.pace);
    const bool is_wide = magnitude(way.x) >= magnitude(way.y);
    return try_step(is_wide ? across : down) || try_step(is_wide ? down : across);
  }

  /// False if something was in the way.
  bool go() {
    const Offset step = intent_.step;
    if (!ground_allows(step)) {
      if (!slide() || unit_.bumps > 0) unit_.detour.clear();
      return false;
    }
    Blockers blockers = blockers_of(step);
    if (blockers.count > 0 && depth_ < kLongestQueue) {
      for (const UnitIndex index : blockers.all()) Turn(sim_, index, depth_ + 1).take();
      blockers = blockers_of(step);
    }
    if (blockers.count == 0) {
      make_move(step);
      return true;
    }
    meet(blockers);
    return false;
  }

  void meet(const Blockers& blockers) {
    const Offset step = intent_.step;
    const auto firmness = [&](UnitIndex index) {
      return std::pair(unit(index).is_busy(), !unit(index).is_under_way());
    };
    const Unit& firmest = unit(
        *std::max_element(blockers.all().begin(), blockers.all().end(),
                          [&](UnitIndex a, UnitIndex b) { return firmness(a) < firmness(b); }));
    const bool is_queueing = firmest.is_under_way() && dot(firmest.velocity, step) > 0;
    // Behind a slower one, it goes as far as there is room.
    if (is_queueing && (try_step(scaled(step, 1, 2)) || unit_.bumps < kTicksOfPoliteness)) {
      if (unit_.velocity == Offset{} && !is_bumping_mode()) slide();
      return;
    }
    unit_.detour.clear();
    if (unit_.detour_pause == 0 && (is_bumping_mode() || !firmest.is_under_way())) {
      unit_.detour_pause = kTicksBetweenDetours;
      if (find_detour(sim_, index_, firmest)) return;
    }
    const bool has_slid = !is_bumping_mode() && unit_.bumps < kTicksOfPoliteness && slide();
    const Plea plea{sim_.precedence_of(index_), unit_.at, unit_.radius,
                    with_length(step, kOneCell)};
    for (const UnitIndex index : blockers.all()) {
      if (!has_slid || unit(index).order != unit_.order) ask(index, plea);
    }
    if (!has_slid && !is_bumping_mode() && unit_.bumps >= kTicksOfPoliteness) slide();
  }

  void ask(UnitIndex index, Plea plea) const {
    Unit& other = unit(index);
    if (other.is_busy() || index == plea.precedence.unit ||
        (other.is_under_way() && sim_.precedence_of(index) < plea.precedence))
      return;
    const Plea& earlier = other.plea;
    if (earlier.ticks_left > 0 && earlier.precedence.unit == plea.precedence.unit) {
      // The asker itself comes before those who only pass its plea on.
      if (plea.is_passed_on && !earlier.is_passed_on) return;
      plea.ticks_unmet = earlier.ticks_unmet;
      if (plea.is_passed_on == earlier.is_passed_on) plea.way_out = earlier.way_out;
    } else if (earlier.ticks_left > 0 && earlier.precedence < plea.precedence) {
      return;
    }
    plea.ticks_left = kTicksOfAPlea;
    other.plea = plea;
  }

  /// A step out of the asker's lane, or on ahead of it; none if the ground does not allow that.
  Offset step_out(WayOut way_out, Fixed aside, Fixed width) const {
    const Offset heading = unit_.plea.heading;
    if (way_out != WayOut::ahead) {
      const Offset whole =
          along(to_the_right(heading), (way_out == WayOut::right ? width : -width) - aside);
      return ground_allows(whole) ? at_most(whole, unit_.speed) : Offset{};
    }
    const bool is_wide = magnitude(heading.x) >= magnitude(heading.y);
    const Offset across{heading.x, {}};
    const Offset down{{}, heading.y};
    for (const Offset way : {heading, is_wide ? across : down, is_wide ? down : across}) {
      const Offset step = with_length(way, std::min(unit_.speed, kFastestRetreat));
      if (ground_allows(step)) return step;
    }
    return {};
  }

  /// It keeps to one way out while that gets it anywhere, and passes the plea on to whoever is
  /// there.
  void give_way() {
    unit_.detour.clear();
    Plea& plea = unit_.plea;
    const Fixed width = lane_width(plea.heading, plea.radius + unit_.radius) + cells_of(1, 32);
    const Fixed aside = part_along(between(plea.from, unit_.at), to_the_right(plea.heading));
    if (magnitude(aside) >= width) return;
    // One that is under way keeps to its own right, which is the asker's left.
    const bool prefers_left =
        aside < (unit_.is_under_way() ? Fixed::from_raw(width.raw() / 2) : Fixed{});
    std::array<WayOut, 3> ways{prefers_left ? WayOut::left : WayOut::right,
                               prefers_left ? WayOut::right : WayOut::left, WayOut::ahead};
    if (plea.way_out == WayOut::undecided && plea.is_passed_on) plea.way_out = WayOut::ahead;
    if (plea.way_out != WayOut::undecided) {
      const auto chosen = std::find(ways.begin(), ways.end(), plea.way_out) - ways.begin();
      const bool is_fruitless = plea.ticks_unmet >= kTicksOfPoliteness;
      std::rotate(ways.begin(), ways.begin() + (chosen + (is_fruitless ? 1 : 0)) % 3, ways.end());
      if (is_fruitless) plea.ticks_unmet = 0;
    }
    for (const WayOut way_out : ways) {
      const Offset step = step_out(way_out, aside, width);
      if (step == Offset{}) continue;
      plea.way_out = way_out;
      const Blockers blockers = blockers_of(step);
      for (const UnitIndex index : blockers.all()) {
        ask(index, {.precedence = plea.precedence,
                    .from = unit_.at,
                    .radius = unit_.radius,
                    .heading = with_length(step, kOneCell),
                    .is_passed_on = true});
        if (depth_ < kLongestQueue) Turn(sim_, index, depth_ + 1).take();
      }
      const bool has_moved = try_step(step) || try_step(scaled(step, 1, 4));
      plea.ticks_unmet = has_moved ? 0 : static_cast<std::uint8_t>(plea.ticks_unmet + 1);
      return;
    }
  }

  Simulation& sim_;
  UnitIndex index_;
  Unit& unit_;
  Intent& intent_;
  int depth_;
  Offset last_move_{};
};
// NOLINTEND(misc-no-recursion)

}  // namespace

void take_turn(Simulation& sim, UnitIndex index) { Turn(sim, index, 0).take(); }

}  // namespace hullwalk::detail

// Moves the units one after another, by priority. Each move is one straight step that obeys the
// planners' collision rule and sweeps through no other unit. A blocked unit queues, slides along
// what is in its way, detours, or asks for room. A unit that is asked inherits the asker's priority
// and asks on in its turn; if that fails, it tries another direction. A unit with nowhere to go
// stands still.
//
// Okumura et al., "Priority Inheritance with Backtracking for Iterative Multi-agent Path Finding",
//   IJCAI, 2019.

#include <algorithm>
#include <array>
#include <utility>

#include "base/least_few.hpp"
#include "crowd/stages.hpp"
#include "crowd/sweep.hpp"

namespace hullwalk::detail {
namespace {

// Blockers move first, so that a queue advances as one. This limit bounds the recursion.
constexpr int kMaxChainDepth = 64;

void count_up(std::uint8_t& ticks, bool goes_on) {
  ticks = goes_on ? static_cast<std::uint8_t>(std::min(ticks + 1, 200)) : 0;
}

/// A request to get out of a unit's way.
struct YieldRequest {
  /// Of the unit that asked first.
  Priority priority;
  const Body* asker;
  Offset heading;
  /// Where the unit that asked first wants to go. It is zero if that has waited for long.
  Offset first_heading;
  bool is_forwarded;
  bool is_retreat = false;

  bool is_urgent() const { return first_heading == Offset{}; }
};

/// The units in the way of a step.
using Blockers = LeastFew<UnitIndex, 8>;

// NOLINTBEGIN(misc-no-recursion): down to kMaxChainDepth.
class UnitMove {
 public:
  UnitMove(Simulation& sim, UnitIndex index, int depth)
      : sim_(sim),
        index_(index),
        unit_(sim.state.units[index]),
        body_(unit_.body),
        intent_(sim.intents[index]),
        depth_(depth) {}

  /// Takes the step that the unit intends, or the best that is left of it.
  void advance() {
    if (std::exchange(intent_.has_tried, true) || intent_.has_moved || intent_.is_moving_others ||
        intent_.step == Offset{})
      return;
    intent_.is_moving_others = true;
    count_up(unit_.contact.blocked_ticks, !try_intended_step());
    intent_.is_moving_others = false;
  }

  /// Steps out of the asker's lane, or else ahead of it.
  void give_way(const YieldRequest& request) {
    if (std::exchange(intent_.was_asked, true) || intent_.has_moved || intent_.is_moving_others)
      return;
    intent_.is_moving_others = true;
    is_yielding_ = true;
    const Offset right = perp_right(request.heading);
    const Fixed width =
        lane_width(request.heading, request.asker->radius + body_.radius) + cell_fraction(1, 32);
    const Fixed aside = projection(offset_between(request.asker->position, body_.position), right);
    const Offset near_side = along_side_of(
        *request.asker, offset_along(right, (aside >= Fixed{} ? width : -width) - aside));
    const Offset far_side = along_side_of(
        *request.asker, offset_along(right, (aside >= Fixed{} ? -width : width) - aside));
    // Those behind the first make room in its direction, so that a row moves as one.
    // Those that are met head on all keep right, so that a lane opens. They push nobody aside for
    // that, since the next to come by would push that one back.
    const bool is_head_on = unit_.is_walking() && !unit_.is_worker_with_room() &&
                            projection(intent_.heading, request.heading) * 2 < -kOneCell;
    const Offset own_side = dot(near_side, perp_right(intent_.heading)) > 0 ? near_side : far_side;
    const Offset other_side = own_side == near_side ? far_side : near_side;
    const bool may_retreat = request.is_urgent() ||
                             request.priority.stream == unit_.orders.stream ||
                             !stands_its_ground(right);
    const auto steps_freely = [&](Offset way) {
      return blockers_of(way).empty() && sidestep(request, way);
    };
    bool has_yielded =
        is_head_on &&
        (steps_freely(own_side) ||
         ((has_been_driven_far() || is_in_the_open(right)) && steps_freely(other_side)) ||
         (may_retreat && retreat(request)));
    if (!has_yielded)
      has_yielded = request.is_forwarded
                        ? retreat(request) || sidestep(request, near_side)
                        : sidestep(request, near_side) || sidestep(request, far_side) ||
                              (may_retreat && retreat(request));
    intent_.is_moving_others = false;
    if (has_yielded) note_yielding(request);
  }

 private:
  Unit& unit(UnitIndex index) const { return sim_.state.units[index]; }
  bool is_bumping_mode() const { return sim_.state.rules.mode == CrowdMode::bumping; }
  Offset last_move() const { return offset_between(body_.came_from, body_.position); }
  bool is_clear_of_obstacles(Offset step) const {
    return step != Offset{} && sim_.can_move_to(body_, body_.position + step);
  }

  Blockers blockers_of(Offset step) const {
    Blockers found;
    sim_.neighbours.for_each_near(
        body_.position, body_.radius + chebyshev_length(step), [&](UnitIndex index) {
          const Unit& other = unit(index);

          if (index != index_ && runs_into(body_, step, other.body) &&
              !(unit_.progress.is_slipping && other.would_give_way_to(unit_)))
            found.add(index);
        });
    return found;
  }

  /// As much of the step as no unit and no obstacle is in the way of; zero if that is not worth it.
  Offset free_part(Offset step) const {
    const Offset whole = step;
    const Blockers blockers = blockers_of(step);
    for (const UnitIndex index : blockers) {
      if (runs_into(body_, step, unit(index).body))
        step = step_up_to(body_, step, unit(index).body);
    }
    const bool is_too_short =
        chebyshev_length(step) <
        std::min(kTuning.shortest_step, share_of(chebyshev_length(whole), 1, 4));
    if (step != whole && (is_too_short || !blockers_of(step).empty())) return {};
    return is_clear_of_obstacles(step) ? step : Offset{};
  }

  /// A stalled unit that is pushed from a standstill will have to come back, whichever way it went.
  bool counts_as_reversal(Offset step) const {
    return dot(step, last_move()) < 0 || (is_yielding_ && unit_.contact.still_ticks > 0 &&
                                          unit_.progress.stalled_ticks >= kTuning.ticks_to_settle);
  }

  /// A unit that has just turned back stands still instead of doing so again.
  bool may_take(Offset step) const {
    const bool may_turn_back = unit_.contact.reversal_cooldown == 0 &&
                               (!is_yielding_ || unit_.progress.refusing_ticks == 0);
    return step != Offset{} && (!counts_as_reversal(step) || may_turn_back);
  }

  void note_reversal(Offset step) {
    Progress& progress = unit_.progress;
    unit_.contact.reversal_cooldown = kTuning.ticks_between_reversals;

    // In a crowd that gets on, to be pushed back or aside is no sign that it never will.
    const bool is_pushed_back =
        is_yielding_ && projection(direction_of(step), intent_.heading) * 2 < kOneCell;
    if (unit_.is_walking() ? is_pushed_back && progress.stalled_ticks < kTuning.ticks_to_settle
                           : !is_yielding_ && !intent_.is_parting)
      return;
    count_up(progress.setbacks, true);
    const int excess = std::min(progress.setbacks - kTuning.setbacks_borne, 8);
    if (excess >= 0)
      progress.refusing_ticks = static_cast<std::uint16_t>(std::min<int>(
          kTuning.shortest_refusal << excess,
          unit_.is_walking() ? kTuning.longest_refusal : kTuning.longest_idle_refusal));
    // What it does of its own accord gets it nowhere either.
    if (excess > 0 && !is_yielding_ && unit_.is_thwarted())
      unit_.contact.reversal_cooldown =
          static_cast<std::uint8_t>(std::min<int>(progress.refusing_ticks, 200));
  }

  bool take(Offset step) {
    if (!may_take(step)) return false;
    if (counts_as_reversal(step)) note_reversal(step);
    body_.came_from = std::exchange(body_.position, body_.position + step);
    body_.velocity = step;
    intent_.has_moved = true;
    return true;
  }

  /// A turn of a little over a right angle is made in two.
  Offset eased(Offset step) const {
    const Offset last = last_move();
    if (dot(step, last) >= 0 || step == intent_.aim) return step;
    const Offset across = with_length(
        dot(step, perp_right(last)) > 0 ? perp_right(last) : -perp_right(last), length_of(step));
    if (3 * dot(across, step) < 2 * length_squared(step)) return step;
    const Offset turned =
        dot(across, last) >= 0
            ? across
            : clamp_length(across + with_length(last, Fixed::from_raw(4)), length_of(step));
    return is_clear_of_obstacles(turned) ? turned : step;
  }

  /// To wait a while costs less than to slide over ground that is dearer than that at its aim.
  bool is_dear(Offset step) const {
    const WorldData& world = sim_.world.data();
    return unit_.contact.still_ticks < 2 * kTuning.ticks_before_asking &&
           cost_at(world, body_, body_.position + step) >
               cost_at(world, body_, body_.position + intent_.aim);
  }

  /// Goes as far as it can along its step, or along an axis that brings it closer to its aim.
  bool slide(Offset step) {
    const Fixed speed = length_of(intent_.step);
    const Offset aim = intent_.aim;
    Offset best;
    for (const Offset whole :
         {step, clamp_length({aim.x, {}}, speed), clamp_length({{}, aim.y}, speed)}) {
      // To turn back for a sidestep is the last resort.
      const bool turns_back = dot(whole, last_move()) < 0 &&
                              (unit_.contact.still_ticks < 2 * kTuning.ticks_before_asking ||
                               unit_.progress.refusing_ticks > 0 || unit_.is_shut_out());
      if (dot(whole, aim) <= dot(best, aim) || (whole != step && (turns_back || is_dear(whole))))
        continue;
      if (const Offset part = free_part(whole); dot(part, aim) > dot(best, aim) && may_take(part))
        best = part;
    }
    return take(best);
  }

  /// Returns false if an obstacle or a unit was in the way.
  bool try_intended_step() {
    const Offset step = eased(intent_.step);
    const bool is_open = is_clear_of_obstacles(step);
    Blockers blockers = blockers_of(step);
    if (!blockers.empty() && depth_ < kMaxChainDepth) {
      for (const UnitIndex index : blockers) {
        if (dot(sim_.intents[index].step, step) > 0) UnitMove(sim_, index, depth_ + 1).advance();
      }
      blockers = blockers_of(step);
    }
    if (is_open && blockers.empty()) {
      take(step);
      return true;
    }
    if (is_open ? bump(step, blockers) : slide(step)) return false;
    if (!is_open) {
      unit_.corridor.detour.clear();
      // A unit may be in the way of the slide that would free it.
      for (const Offset along : {clamp_length({intent_.aim.x, {}}, body_.speed),
                                 clamp_length({{}, intent_.aim.y}, body_.speed)}) {
        if (is_clear_of_obstacles(along) && ask_for_room(along, blockers_of(along)) &&
            take(free_part(along)))
          break;
      }
    }
    return false;
  }

  /// Returns whether it has moved.
  bool bump(Offset step, const Blockers& blockers) {
    const auto firmness = [&](UnitIndex index) {
      return std::tuple(!unit(index).would_give_way_to(unit_), !unit(index).is_walking(),
                        !is_queueing_behind(index));
    };
    const UnitIndex firmest =
        *std::max_element(blockers.begin(), blockers.end(),
                          [&](UnitIndex a, UnitIndex b) { return firmness(a) < firmness(b); });
    const Unit& blocker = unit(firmest);
    if (is_shut_out_with(blocker))
      unit_.corridor.shut_out_ticks =
          std::max(unit_.corridor.shut_out_ticks, blocker.corridor.shut_out_ticks);
    if (unit_.contact.still_ticks == kTuning.ticks_before_asking) reconsider_detour(unit_);
    if (learns_from(firmest) && take_long_detour(sim_, index_)) return false;
    // A friend that is under way will make room on a detour, as it would anywhere.
    const bool keeps_detour = !unit_.corridor.detour.is_over() &&
                              (unit_.is_thwarted() || unit_.corridor.is_detour_needed) &&
                              blocker.is_walking() && blocker.would_give_way_to(unit_);

    if (unit_.is_walking() && !is_queueing_behind(firmest) && !keeps_detour) {
      unit_.corridor.detour.clear();
      const bool changes_places = unit_.gathers_with(blocker) && blocker.radius() == body_.radius &&
                                  blocker.would_give_way_to(unit_);
      const bool stands =
          !blocker.is_walking() || !blocker.would_give_way_to(unit_) || blocker.place.waits_for_one;
      if (!changes_places && (stands || repaths_round(blocker)) &&
          unit_.corridor.detour_cooldown == 0 && sim_.may_search()) {
        unit_.corridor.detour_cooldown = kTuning.ticks_between_detours;
        if (find_detour(sim_, index_, blocker)) return false;
      }
    }
    const bool has_room = ask_for_room(step, blockers);
    if (has_room && take(free_part(step))) return true;
    if (slide(step)) return true;
    const bool faces_a_senior = blocker.is_walking() && unit_.would_give_way_to(blocker) &&
                                blocker.orders.stream != unit_.orders.stream &&
                                !is_queueing_behind(firmest) &&
                                blocker.contact.deferring_ticks == 0 &&
                                sim_.priority_of(firmest) < sim_.priority_of(index_);
    if (faces_a_senior && unit_.is_walking())
      unit_.contact.deferring_ticks = kTuning.ticks_of_deferring;
    return false;
  }

  /// What has shut the way of a comrade ahead has shut its own too.
  bool is_shut_out_with(const Unit& other) const {
    return other.is_shut_out() && other.would_give_way_to(unit_) && unit_.is_walking() &&
           other.orders.stream == unit_.orders.stream && other.radius() <= body_.radius &&
           other.corridor.shut_out_ticks > unit_.corridor.shut_out_ticks + 1 &&
           distance_between(unit_.at(), unit_.place.spot) >
               distance_between(unit_.at(), other.at());
  }

  /// Whether it has met a comrade that has turned back from where it is going.
  bool learns_from(UnitIndex index) const {
    const Unit& other = unit(index);
    const auto has_found_a_way = [](const Corridor& way) {
      return way.long_detours > 0 || (way.is_detour_needed && !way.detour.is_over());
    };
    return unit_.is_walking() && other.is_walking() && other.would_give_way_to(unit_) &&
           other.orders.stream == unit_.orders.stream && has_found_a_way(other.corridor) &&
           !has_found_a_way(unit_.corridor) && !unit_.is_shut_out() &&
           dot(sim_.intents[index].heading, intent_.heading) < 0 && sim_.may_search() &&
           unit_.corridor.detour_cooldown == 0;
  }

  /// In bumping mode, a unit goes round a friend that is under way, unless they are in a jam.
  bool repaths_round(const Unit& blocker) const {
    return is_bumping_mode() && blocker.orders.stream != unit_.orders.stream &&
           !blocker.waits_for_others() && intent_.avoidance.insisting_ticks == 0 &&
           blockers_of(scaled(intent_.heading, 2, 1)).size() < 3;
  }

  bool is_queueing_behind(UnitIndex index) const {
    const Intent& theirs = sim_.intents[index];
    const Unit& other = unit(index);
    const bool is_alike =
        projection(theirs.heading, intent_.heading) * 2 >= kOneCell ||
        (other.orders.stream == unit_.orders.stream && dot(theirs.heading, intent_.heading) >= 0);
    return theirs.target && is_alike && theirs.speed * 4 >= intent_.speed * 3;
  }

  /// Whether this unit has reason enough to ask that one, which is in its way, for room.
  bool should_ask(UnitIndex index) const {
    const Unit& other = unit(index);
    if (!unit_.is_walking()) return intent_.is_parting && !other.is_walking();
    const std::uint8_t waited = unit_.contact.still_ticks;
    const bool has_waited =
        waited >= kTuning.ticks_before_asking || intent_.avoidance.insisting_ticks > 0;
    if (!other.is_walking())
      return has_waited ||
             (!is_bumping_mode() && !unit_.gathers_with(other) && other.body.mass <= body_.mass);
    if (unit_.is_shut_out()) return false;
    if (sim_.priority_of(index) < sim_.priority_of(index_))
      return unit_.progress.stalled_ticks >= 4 * kTuning.ticks_to_settle &&
             other.contact.deferring_ticks > 0;
    if (other.orders.stream != unit_.orders.stream && !is_queueing_behind(index))
      return has_waited || !is_bumping_mode();
    // Two that go the same way may still wedge each other, or more may in a ring.
    const bool is_wedged =
        runs_into(other.body, sim_.intents[index].step, body_) ||
        (sim_.intents[index].step == Offset{} && other.contact.deferring_ticks == 0);

    // Comrades meet head on where they come to a gate from both sides.
    if (projection(sim_.intents[index].heading, intent_.heading) * 2 < -kOneCell &&
        (waited > 0 || intent_.avoidance.insisting_ticks > 0))
      return true;
    // In a queue that moves, that mends itself.
    if (unit_.progress.stalled_ticks < kTuning.ticks_to_settle / 2) return false;
    return waited >= kTuning.ticks_before_asking &&
           (is_wedged || other.orders.stream != unit_.orders.stream ||
            unit_.progress.stalled_ticks >= 2 * kTuning.ticks_to_settle);
  }

  /// Returns whether any of them has moved.
  bool ask_for_room(Offset step, const Blockers& blockers) {
    if (depth_ >= kMaxChainDepth ||
        std::any_of(blockers.begin(), blockers.end(),
                    [&](UnitIndex index) { return !unit(index).would_give_way_to(unit_); }))
      return false;
    const YieldRequest request{
        sim_.priority_of(index_), &body_, direction_of(step),
        unit_.is_walking() && unit_.progress.stalled_ticks < kTuning.ticks_to_settle
            ? direction_of(step)
            : Offset{},
        !unit_.is_walking()};
    bool has_any_moved = false;
    for (const UnitIndex index : blockers) {
      if (sim_.intents[index].has_moved || !should_ask(index)) continue;
      UnitMove(sim_, index, depth_ + 1).give_way(request);
      const bool has_moved = sim_.intents[index].has_moved;
      has_any_moved = has_any_moved || has_moved;
      sim_.intents[index].is_cornered = !has_moved && unit_.is_walking() &&
                                        unit_.progress.stalled_ticks >= kTuning.ticks_to_settle;
    }
    if (has_any_moved && unit_.is_walking())
      intent_.avoidance.insisting_ticks = kTuning.ticks_of_insisting;
    return has_any_moved;
  }

  /// Units in a jam would otherwise push each other to and fro.
  bool is_needless_turn(const YieldRequest& request, Offset step) const {
    if (request.is_urgent() || !unit_.is_walking()) return false;
    const Fixed along = projection(direction_of(step), request.first_heading);
    return dot(step, last_move()) < 0 && along * 2 < kOneCell &&
           (request.is_forwarded || unit_.contact.deferring_ticks > 0);
  }

  /// Takes the step for the asker's sake, and asks those that are in its way.
  bool yield_by(const YieldRequest& request, Offset step) {
    step = eased(step);
    if (!may_take(step) || is_needless_turn(request, step) || !is_clear_of_obstacles(step))
      return false;
    const Blockers blockers = blockers_of(step);
    const auto would_yield = [&](UnitIndex index) {
      return unit(index).would_give_way_to(unit_) && !sim_.intents[index].is_moving_others &&
             (request.priority < sim_.priority_of(index) || !unit(index).is_walking());
    };
    if (depth_ < kMaxChainDepth && std::all_of(blockers.begin(), blockers.end(), would_yield)) {
      for (const UnitIndex index : blockers) {
        UnitMove(sim_, index, depth_ + 1)
            .give_way({request.priority, &body_, direction_of(step), request.first_heading, true});
        if (!sim_.intents[index].has_moved) break;
      }
    }
    return take(free_part(step));
  }

  /// Along the direction, or failing that along its axes.
  bool yield_toward(const YieldRequest& request, Offset direction, Fixed length) {
    const Offset across{direction.x, {}};
    const Offset down{{}, direction.y};
    const bool is_wide = magnitude(direction.x) >= magnitude(direction.y);
    const Offset lesser = is_wide ? down : across;
    if (yield_by(request, with_length(direction, length))) return true;
    return lesser != Offset{} &&
           (yield_by(request, with_length(is_wide ? across : down, length)) ||
            (request.is_retreat && yield_by(request, with_length(lesser, length))));
  }

  /// Units are squares, so a way out of a slanting lane may lead into the asker. It is then turned
  /// to run along the asker's side.
  Offset along_side_of(const Body& asker, Offset way) const {
    if (!runs_into(body_, way, asker)) return way;
    const Offset apart = offset_between(asker.position, body_.position);
    const Offset along =
        magnitude(apart.x) >= magnitude(apart.y) ? Offset{{}, way.y} : Offset{way.x, {}};
    return length_squared(along) * 4 < length_squared(way) ? way
                                                           : with_length(along, length_of(way));
  }

  /// Only to a side that has room for all of the way out of the lane.
  bool sidestep(const YieldRequest& request, Offset way) {
    way = eased(way);
    const bool turns_back = dot(way, last_move()) < 0 && body_.velocity != Offset{} &&
                            unit_.contact.deferring_ticks > 0;
    return !turns_back && is_clear_of_obstacles(way) &&
           yield_toward(request, way, std::min(length_of(way), top_speed_of(sim_, body_)));
  }

  bool has_been_driven_far() const {
    return unit_.progress.distance_given > kTuning.longest_retreat_in_the_open;
  }

  bool is_in_the_open(Offset right) const {
    const Offset room = offset_along(right, body_.radius * kTuning.radii_of_open_ground);
    return is_clear_of_obstacles(room) || is_clear_of_obstacles(-room);
  }

  /// Otherwise a few units could sweep it along for all of their way.
  bool stands_its_ground(Offset right) const {
    return unit_.is_walking() && (unit_.is_worker_with_room() || has_been_driven_far()) &&
           is_in_the_open(right);
  }

  bool retreat(YieldRequest request) {
    if (unit_.is_walking() && unit_.progress.distance_given >= unit_.orders.longest_retreat)
      return false;
    request.is_retreat = true;
    return yield_toward(
        request, request.heading,
        std::min({top_speed_of(sim_, body_), kTuning.retreat_speed, request.asker->speed}));
  }

  void note_yielding(const YieldRequest& request) {
    if (!unit_.is_walking()) return;
    reconsider_detour(unit_);
    unit_.contact.deferring_ticks = request.priority.stream == unit_.orders.stream
                                        ? kTuning.ticks_of_pausing
                                        : kTuning.ticks_of_deferring;
    Progress& progress = unit_.progress;
    // To be swept along across its way counts toward the limit, though it loses no ground by it.
    const Fixed most = std::max(unit_.orders.longest_retreat - progress.distance_given, Fixed{});
    const Fixed lost = std::clamp(-projection(body_.velocity, intent_.heading), Fixed{}, most);
    const bool is_swept = request.priority.stream != unit_.orders.stream && !request.is_forwarded;
    progress.distance_given +=
        is_swept ? std::clamp(projection(body_.velocity, request.heading), lost, most) : lost;
    progress.distance_owed += lost;
    if (progress.best_distance_left != kUnmeasured) progress.best_distance_left += lost.raw();
  }

  Simulation& sim_;
  UnitIndex index_;
  Unit& unit_;
  Body& body_;
  Intent& intent_;
  int depth_;
  bool is_yielding_ = false;
};
// NOLINTEND(misc-no-recursion)

void run_timers(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  const Intent& intent = sim.intents[index];
  Contacts& contact = unit.contact;
  unit.avoidance = intent.avoidance;
  for (std::uint8_t* timer :
       {&contact.reversal_cooldown, &contact.deferring_ticks, &unit.corridor.detour_cooldown,
        &unit.corridor.shut_out_ticks, &unit.avoidance.insisting_ticks}) {
    if (*timer > 0) --*timer;
  }
  if (unit.progress.refusing_ticks > 0) --unit.progress.refusing_ticks;
  if (intent.keeps_deferring) contact.deferring_ticks = kTuning.ticks_of_deferring;
  if (!intent.has_moved) unit.body.velocity = {};
  // To creep along another unit is as good as to stand.
  const bool gets_on =
      intent.has_moved &&
      (intent.was_asked || length_squared(unit.body.velocity) * 64 >= length_squared(intent.step));
  count_up(contact.still_ticks,
           !gets_on && (intent.target || intent.step != Offset{}) && !intent.is_turning);
  // In a dead end, the unit that cannot give way must go first.
  count_up(contact.cornered_ticks, intent.is_cornered && !intent.has_moved && unit.is_walking());
  if (contact.cornered_ticks < kTuning.ticks_cornered) return;
  contact.right_of_way = sim.state.ticks + 1;
  contact.cornered_ticks = contact.deferring_ticks = 0;
}

}  // namespace

void resolve_contacts(Simulation& sim) {
  std::vector<Priority>& order = sim.scratch.moving_order;
  order.clear();
  for (UnitIndex index = 0; index < sim.intents.size(); ++index) {
    if (sim.intents[index].step != Offset{}) order.push_back(sim.priority_of(index));
  }
  std::sort(order.begin(), order.end());
  for (const Priority& next : order) UnitMove(sim, next.index, 0).advance();
  for (UnitIndex index = 0; index < sim.intents.size(); ++index) run_timers(sim, index);
}

}  // namespace hullwalk::detail

// How an idle unit gets out of the units that it overlaps.

#include <algorithm>
#include <array>

#include "base/scramble.hpp"
#include "crowd/stages.hpp"
#include "crowd/sweep.hpp"

namespace hullwalk::detail {
namespace {

/// Along the shortest way out of another unit. If that is shut, also along the other axis.
Offset push_from(Offset away, Fixed depth, bool is_blocked, bool wins_ties) {
  const bool is_along_x = magnitude(away.x) >= magnitude(away.y);
  const Fixed ahead = is_along_x ? away.x : away.y;
  const Fixed aside = is_along_x ? away.y : away.x;
  Offset push;
  if (away != Offset{}) push.x = ahead > Fixed{} ? depth : -depth;
  if (is_blocked) push.y = aside > Fixed{} || (aside == Fixed{} && wins_ties) ? depth : -depth;
  return is_along_x ? push : Offset{push.y, push.x};
}

/// With `may_ask`, a friend that would make room is not in the way.
bool is_way_free(const Simulation& sim, UnitIndex index, Offset way, bool may_ask = false) {
  const Unit& unit = sim.state.units[index];
  const Body& body = unit.body;
  bool is_free = sim.can_move_to(body, body.position + way);
  sim.neighbours.for_each_near(
      body.position, body.radius + chebyshev_length(way), [&](UnitIndex other) {
        const Body& theirs = sim.state.units[other].body;
        is_free = is_free &&
                  (other == index || (may_ask && sim.state.units[other].would_give_way_to(unit)) ||
                   (!runs_into(body, way, theirs) &&
                    chebyshev_length(offset_between(body.position + way, theirs.position)) >=
                        body.radius + theirs.radius));
      });
  return is_free;
}

/// The shortest way along an axis that leads out of another unit and is free, or else that only
/// friends are in; zero if there is none.
Offset open_way_out_of(const Simulation& sim, UnitIndex index, const Body& other) {
  const Body& body = sim.state.units[index].body;
  const Offset apart = offset_between(body.position, other.position);
  const Fixed radii = body.radius + other.radius;
  Offset best;
  for (const bool may_ask : {false, true}) {
    for (const Offset way : {Offset{apart.x - radii, {}}, Offset{apart.x + radii, {}},
                             Offset{{}, apart.y - radii}, Offset{{}, apart.y + radii}}) {
      if ((best == Offset{} || chebyshev_length(way) < chebyshev_length(best)) &&
          is_way_free(sim, index, way, may_ask))
        best = way;
    }
    if (best != Offset{}) break;
  }
  return best;
}

/// A direction of the unit's own that does not lead against the push, or into an obstacle. Pushes
/// along the axes would spread a heap into lines, which takes longer.
std::optional<Offset> way_out_of_heap(const Simulation& sim, UnitIndex index, Offset push,
                                      Fixed length) {
  const Body& body = sim.state.units[index].body;
  const auto odd_number = [](std::uint64_t bits) {
    return Fixed::from_int(static_cast<std::int32_t>(bits % 256) * 2 - 255);
  };
  for (std::uint64_t bits = scrambled(index); bits != 0; bits >>= 16U) {
    const Offset way = with_length({odd_number(bits), odd_number(bits >> 8U)}, length);
    if (dot(way, push) >= 0 && sim.can_move_to(body, body.position + way)) return way;
  }
  return std::nullopt;
}

/// The way out of the units that it overlaps; zero if there are none.
Offset way_out_of_others(const Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  std::int64_t x = 0;
  std::int64_t y = 0;
  Fixed deepest;
  std::size_t count = 0;
  const Unit* last = nullptr;
  sim.neighbours.for_each_near(unit.at(), unit.radius(), [&](UnitIndex other_index) {
    const Unit& other = sim.state.units[other_index];
    if (other_index == index || !overlaps(unit.body, other.body) || other.progress.is_slipping)
      return;
    const Offset away = offset_between(other.at(), unit.at());
    const Fixed depth = unit.radius() + other.radius() - chebyshev_length(away);
    deepest = std::max(deepest, depth);
    ++count;
    last = &other;
    const Offset push = push_from(away, depth, unit.contact.blocked_ticks > 0, index > other_index);
    x += push.x.raw();
    y += push.y.raw();
  });
  if (deepest == Fixed{}) return {};
  // One that will not move leaves it all to this unit, and the shortest way may end at a wall.
  // Two enemies on one point would both take the same way, so only one of them does.
  const bool parts_too = last->at() == unit.at() && !last->is_busy() && last < &unit &&
                         last->orders.reason != GiveUpReason::no_room;
  if (count == 1 && !parts_too && last->is_firm_for(unit)) {
    if (const Offset way = open_way_out_of(sim, index, last->body); way != Offset{}) return way;
  }
  // Units on one point scatter, each its own way, and so does one that is held from both sides.
  const std::uint64_t chance = scrambled(index + (sim.state.ticks / 16 << 20U));
  if ((x == 0 && y == 0) || unit.contact.still_ticks > kTuning.ticks_before_asking) {
    x = static_cast<std::int64_t>(chance % 255) - 127;
    y = static_cast<std::int64_t>(chance / 256 % 256 | 1U) - 128;
  }
  const std::int64_t longer = std::max(magnitude(x), magnitude(y));
  const Offset push{share_of(deepest, x, longer), share_of(deepest, y, longer)};
  const bool is_in_a_heap = count >= 3 && unit.contact.still_ticks <= kTuning.ticks_before_asking;
  return is_in_a_heap ? way_out_of_heap(sim, index, push, deepest).value_or(push) : push;
}

/// A flood fill over a small lattice, to the closest place where the unit overlaps nobody.
class EscapeSearch {
 public:
  EscapeSearch(Simulation& sim, UnitIndex index) : sim_(sim), unit_(sim.state.units[index]) {
    Fixed widest = unit_.radius();
    sim.neighbours.for_each_near(unit_.at(), unit_.radius(), [&](UnitIndex other) {
      const Body& body = sim.state.units[other].body;
      if (overlaps(unit_.body, body)) widest = std::max(widest, body.radius);
    });
    pitch_ = std::max(share_of(unit_.radius() + widest, 1, 4), kTuning.shortest_step);
    sim.scratch.indices.clear();
    sim.neighbours.for_each_near(
        unit_.at(), unit_.radius() + pitch_ * kReach, [&](UnitIndex other) {
          if (other != index && overlaps(unit_.body, sim.state.units[other].body, pitch_ * kReach))
            sim.scratch.indices.push_back(other);
        });
  }

  /// Leaves the way empty if there is none.
  void find(std::vector<Point>& way) {
    constexpr std::size_t kMostNeighbours = 32;
    if (sim_.scratch.indices.size() > kMostNeighbours) return;
    std::array<std::size_t, kPlaces> front{kStart};
    parents_.fill(kPlaces);
    parents_[kStart] = kStart;
    for (std::size_t next = 0, end = 1; next < end; ++next) {
      ++sim_.search_work;
      const std::size_t from = front[next];
      if (is_free(point_of(from))) return write_way(from, way);
      if (from % kSide == 0 || from % kSide == kSide - 1 || from < kSide || from >= kPlaces - kSide)
        continue;
      for (const std::size_t to : {from + 1, from + kSide, from - 1, from - kSide}) {
        if (parents_[to] != kPlaces || !can_step(from, to)) continue;
        parents_[to] = from;
        front[end++] = to;
      }
    }
  }

 private:
  static constexpr std::int32_t kReach = 10;
  static constexpr std::size_t kSide = 2 * kReach + 1;
  static constexpr std::size_t kPlaces = kSide * kSide;
  static constexpr std::size_t kStart = kPlaces / 2;

  Point point_of(std::size_t place) const {
    return unit_.at() + Offset{pitch_ * (static_cast<std::int32_t>(place % kSide) - kReach),
                               pitch_ * (static_cast<std::int32_t>(place / kSide) - kReach)};
  }

  bool is_true_of_all(const auto& holds) const {
    return std::all_of(sim_.scratch.indices.begin(), sim_.scratch.indices.end(),
                       [&](UnitIndex other) { return holds(sim_.state.units[other]); });
  }

  bool is_free(Point place) const {
    Body body = unit_.body;
    body.position = place;
    return is_true_of_all([&](const Unit& other) { return !overlaps(body, other.body); });
  }

  bool can_step(std::size_t from, std::size_t to) const {
    Body body = unit_.body;
    body.position = point_of(from);
    if (from != kStart) body.came_from = point_of(parents_[from]);
    const Offset step = offset_between(body.position, point_of(to));
    return is_true_of_all([&](const Unit& other) {
             return !runs_into(body, step, other.body) ||
                    (may_escape_through(unit_, other) && overlaps(body, other.body));
           }) &&
           sim_.can_move_to(body, point_of(to));
  }

  void write_way(std::size_t end, std::vector<Point>& way) const {
    for (std::size_t place = end; place != kStart; place = parents_[place]) {
      const bool goes_straight_on =
          place != end && offset_between(point_of(parents_[place]), point_of(place)) ==
                              with_length(offset_between(point_of(place), way.back()), pitch_);
      if (!goes_straight_on) way.push_back(point_of(place));
    }
    std::reverse(way.begin(), way.end());
  }

  Simulation& sim_;
  const Unit& unit_;
  Fixed pitch_;
  std::array<std::size_t, kPlaces> parents_{};
};

}  // namespace

bool may_escape_through(const Unit& unit, const Unit& other) {
  return (other.is_firm_for(unit) && is_deep_in(unit.body, other.body)) ||
         may_break_through(unit, other);
}

void aim_out_of_others(Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  Intent& intent = sim.intents[index];
  intent.aim = way_out_of_others(sim, index);
  intent.is_parting = intent.aim != Offset{};
  if (!intent.is_parting) return;
  const WaypointList& escape = unit.corridor.detour;
  if (!escape.is_over()) {
    intent.aim = offset_between(unit.at(), escape.points[escape.next]);
  } else if ((unit.progress.setbacks > kTuning.setbacks_borne || unit.is_restless()) &&
             !is_way_free(sim, index, intent.aim)) {
    // Where there is too little room for all, it soon stands still.
    intent.aim = way_to_push_out(sim, index);
  } else if (unit.contact.blocked_ticks > 1) {
    if (const Offset way = way_to_push_out(sim, index); way != Offset{}) intent.aim = way;
  }
}

void update_escape(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  WaypointList& escape = unit.corridor.detour;
  if (!sim.intents[index].is_parting) return escape.clear();
  if (!escape.is_over() && unit.at() == escape.points[escape.next]) ++escape.next;
  const bool is_stuck = unit.contact.blocked_ticks > 1 || sim.intents[index].aim == Offset{};
  if (!(is_stuck || (escape.is_over() && unit.progress.setbacks > 0)) ||
      !sim.is_due(index, kTuning.ticks_between_detours) || !sim.may_search())
    return;
  escape.clear();
  EscapeSearch(sim, index).find(escape.points);
}

}  // namespace hullwalk::detail

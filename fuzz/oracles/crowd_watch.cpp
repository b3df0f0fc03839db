// The crowd's moves. How its journeys end is in crowd_endings.cpp.

#include "oracles/crowd_watch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "oracles/passage.hpp"
#include "scene/scene_text.hpp"

namespace hullwalk::farm {
namespace {

// A unit that turns back more often than this is trembling on the spot.
constexpr std::size_t kMostReversals = 20;
constexpr std::uint64_t kTicksOfReversals = 100;

Coord square_distance(Vec a, Vec b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

bool is_in_the_open(const Terrain& terrain, const Box& swept) {
  bool is_open = terrain.bounds().grown(-1).clipped(swept) == swept;
  const auto close = [&](const Box& /*obstacle*/) { is_open = false; };
  terrain.for_each_run(swept, close);
  terrain.for_each_rect(swept, close);
  return is_open;
}

}  // namespace

void CrowdWatch::note(const Command& command) {
  using Kind = Command::Kind;
  still_since_ = tick_;
  if (command.kind == Kind::crowd) rules_ = command;
  if (command.kind == Kind::unit || command.kind == Kind::remove) by_x_.clear();
  if (command.kind == Kind::unit) {
    units_.emplace(command.units.front(), Watched{command.units.front(), command, command.at});
    return;
  }
  const bool is_order = command.kind == Kind::order || command.kind == Kind::meet;
  const auto order =
      is_order ? std::make_shared<Order>(Order{.command = command, .edits = edits_, .tick = tick_})
               : nullptr;
  std::vector<std::uint32_t> numbers = command.units;
  if (command.kind == Kind::meet) numbers.push_back(command.transport);
  for (const std::uint32_t number : numbers) {
    Watched& unit = units_.at(number);
    if (unit.is_busy) posts_left_.emplace_back(unit.at, tick_);
    unit.order = order;
    unit.state = is_order ? State::waiting : State::arrived;
    unit.is_busy = command.kind == Kind::work || command.kind == Kind::fight;
    unit.is_stuck = false;
    unit.patient_since = tick_;
    unit.travelled = 0;
    if (is_order) {
      order->origins.push_back(unit.at);
      order->widest = std::max(order->widest, unit.radius());
    }
    if (command.kind == Kind::remove) units_.erase(number);
  }
}

void CrowdWatch::fail(std::string_view id, std::string_view witness, const Watched& unit,
                      const std::string& what) {
  if (std::any_of(failures_.begin(), failures_.end(),
                  [&](const Failure& one) { return one.invariant == id; }))
    return;
  failures_.emplace_back(
      id, witness,
      fmt::format("on tick {}, unit {} at {} {}", tick_, unit.number, to_text(unit.at), what),
      unit.at);
}

std::vector<Failure> CrowdWatch::judge(const PathQuery& query, const Answer& answer) {
  failures_.clear();
  const bool is_whole =
      answer.reply == Reply::ticked &&
      (query.ticks == kUntilSettled || answer.ticks == query.ticks) &&
      std::all_of(answer.reports.begin(), answer.reports.end(),
                  [&](const UnitReport& report) { return units_.contains(report.unit); });
  if (!is_whole)
    return {Failure(invariant::kSubjectProtocol, "not-ticked",
                    "the answer does not tell of these ticks and units")};
  if (std::any_of(units_.begin(), units_.end(),
                  [](const auto& entry) { return entry.second.is_busy; })) {
    for (auto& [number, unit] : units_) {
      if (unit.order) unit.order->has_met_the_busy = true;
    }
  }
  auto next = answer.reports.begin();
  for (std::uint32_t tick = 1; tick <= answer.ticks; ++tick) {
    ++tick_;
    const auto first = next;
    while (next != answer.reports.end() && next->tick <= tick) ++next;
    if (first != next) judge_tick({first, next});
  }
  for (const auto& [number, unit] : units_) {
    const Terrain& terrain = ground_.seen_by(unit.birth.costs).terrain();
    if (unit.state != State::no_room &&
        !is_in_the_open(terrain, Box::around(unit.at, unit.at).grown(unit.radius())) &&
        space_of(unit).free_diagonals(unit.at).empty())
      fail(invariant::kCrowdValid, "left-inside", unit, "is left inside an obstacle");
  }
  if (query.ticks == kUntilSettled) check_settled(answer);
  return std::move(failures_);
}

void CrowdWatch::judge_tick(std::span<const UnitReport> reports) {
  for (auto& [number, unit] : units_) {
    unit.before = unit.at;
    unit.was_slipping = unit.state == State::slipping;
    unit.was_moved_out = false;
    if (unit.is_under_way()) unit.idle_since = tick_;
  }
  for (const UnitReport& report : reports) {
    Watched& unit = units_.at(report.unit);
    if (report.place() != unit.at) check_move(unit, report.place());
  }
  check_overlaps();
  // Who is at rest is known only once all are told.
  std::vector<State> earlier;
  earlier.reserve(reports.size());
  for (const UnitReport& report : reports)
    earlier.push_back(std::exchange(units_.at(report.unit).state, report.state));
  for (std::size_t i = 0; i < reports.size(); ++i) {
    if (earlier[i] == reports[i].state && earlier[i] != State::slipping) continue;
    Watched& unit = units_.at(reports[i].unit);
    unit.state = earlier[i];
    check_state(unit, reports[i]);
    unit.state = reports[i].state;
  }
}

void CrowdWatch::check_move(Watched& unit, Vec to) {
  const Vec step = to - unit.at;
  still_since_ = tick_;
  if (!is_in_the_open(ground_.seen_by(unit.birth.costs).terrain(),
                      Box::around(unit.at, to).grown(unit.radius()))) {
    const Space space = space_of(unit);
    const std::vector<Vec> exits = space.exits({.start = unit.at, .from = unit.came_from});
    if (exits.empty()) return check_moving_out(unit, to);
    std::optional<Trespass> trespass = find_trespass(space, unit.at, to);
    if (!trespass && std::none_of(exits.begin(), exits.end(),
                                  [&](Vec diagonal) { return leans_toward(step, diagonal); }))
      trespass = {Trespass::Kind::pinch, unit.at};
    if (trespass)
      fail(invariant::kCrowdValid, trespass->witness(), unit,
           fmt::format("{} on its way to {}", trespass->phrase(), to_text(to)));
  }
  if (dot(step, step) > unit.birth.speed * unit.birth.speed)
    fail(invariant::kCrowdSpeed, "too-fast", unit, "goes faster than it can, to " + to_text(to));
  if (unit.is_busy)
    fail(invariant::kCrowdSpeed, "moved-while-busy", unit, "moves though it is busy");
  if (dot(step, unit.at - unit.came_from) < 0) unit.reversals.push_back(tick_);
  while (!unit.reversals.empty() && unit.reversals.front() + kTicksOfReversals <= tick_)
    unit.reversals.pop_front();
  if (unit.reversals.size() > kMostReversals)
    fail(invariant::kCrowdOscillation, "trembles", unit,
         fmt::format("has turned back {} times in {} ticks", unit.reversals.size(),
                     kTicksOfReversals));
  unit.travelled += distance_in_cells(unit.at, to);
  unit.came_from = std::exchange(unit.at, to);
}

/// It jumps to the closest place where it fits, and does no more on that tick.
void CrowdWatch::check_moving_out(Watched& unit, Vec to) {
  const double jump = distance_in_cells(unit.at, to) - in_cells(2);
  const Coord reach = std::abs(to.x - unit.at.x) + std::abs(to.y - unit.at.y);
  const std::optional<Vec> closest = closest_point(
      Zones(space_of(unit).within(Box::around(unit.at, unit.at).grown(reach))).faces(), unit.at);
  if (space_of(unit).free_diagonals(to).empty() ||
      (closest && distance_in_cells(unit.at, *closest) < jump))
    fail(invariant::kCrowdValid, "moved-out-wrongly", unit,
         "is moved out of an obstacle to " + to_text(to));
  unit.was_moved_out = true;
  unit.came_from = unit.at = to;
  unit.reversals.clear();
}

void CrowdWatch::check_overlaps() {
  if (by_x_.empty()) {
    for (auto& [number, unit] : units_) by_x_.push_back(&unit);
  }
  const auto left_of = [](const Watched* unit) {
    return std::pair(std::min(unit->at.x, unit->before.x) - unit->radius(), unit->number);
  };
  std::sort(by_x_.begin(), by_x_.end(),
            [&](const Watched* a, const Watched* b) { return left_of(a) < left_of(b); });
  std::vector<Box> swept;
  swept.reserve(by_x_.size());
  for (const Watched* unit : by_x_)
    swept.push_back(Box::around(unit->before, unit->at).grown(unit->radius()));
  for (std::size_t i = 0; i < swept.size(); ++i) {
    for (std::size_t j = i + 1; j < swept.size() && swept[j].x0 < swept[i].x1; ++j) {
      if (swept[i].touches(swept[j])) check_pair(*by_x_[i], *by_x_[j]);
    }
  }
}

void CrowdWatch::check_pair(const Watched& a, const Watched& b) {
  const Coord radii = a.radius() + b.radius();
  const bool are_comrades =
      a.order && a.order == b.order && a.order->command.shape != Command::Shape::loose;
  const bool one_slips = (a.was_slipping && !b.is_busy) || (b.was_slipping && !a.is_busy);
  if (are_comrades || one_slips || a.was_moved_out || b.was_moved_out ||
      square_distance(a.before, b.before) < radii)
    return;
  if (square_distance(a.at, b.at) < radii)
    return fail(invariant::kCrowdOverlap, "overlaps", a, fmt::format("overlaps unit {}", b.number));
  // They move in turn, so seen as one motion they may seem to cut in by the shorter of their steps.
  const auto step_of = [](const Watched& unit) { return square_distance(unit.at, unit.before); };
  const Box core = Box{}.grown(radii - std::min(step_of(a), step_of(b)));
  if (!core.is_empty() && depth_of_cut(a.before - b.before, a.at - b.at, core))
    fail(invariant::kCrowdOverlap, "passes-through", a,
         fmt::format("has passed through unit {}", b.number));
}

}  // namespace hullwalk::farm

#include "targets/library/session.hpp"

#include <cmath>

#include "local/reproducer.hpp"

namespace hullwalk::farm {
namespace {

Error edit_cells(Session& session) {
  FuzzedDataProvider& input = session.input;
  const int x = input.ConsumeIntegralInRange(-2, session.world.width());
  const int y = input.ConsumeIntegralInRange(-2, session.world.height());
  const CellRect cells{x, y, x + input.ConsumeIntegralInRange(0, 15),
                       y + input.ConsumeIntegralInRange(0, 15)};
  World& world = session.world;
  const bool is_inside = x >= 0 && y >= 0 && x < world.width() && y < world.height();
  if (input.ConsumeBool()) {
    const auto kind = input.ConsumeIntegralInRange<TerrainKind>(0, 4);
    const Error error = world.paint(cells, kind);
    require(error != Error::none || world.terrain_at(x, y) == (is_inside ? kind : kLand),
            "a cell is as it was painted");
    return error;
  }
  const bool blocks = input.ConsumeBool();
  const Error error = blocks ? world.block(cells) : world.clear(cells);
  require(error != Error::none || world.is_blocked(x, y) == (blocks || !is_inside),
          "a cell is as it was set");
  return error;
}

Error add_rect(Session& session) {
  const Point low = session.point();
  const Point high = session.point();
  const Result<RectId> id = session.world.add_rect({low.x, low.y, high.x, high.y});
  if (id) session.rects.push_back(*id);
  return id.error();
}

Error remove_rect(Session& session) {
  return session.world.remove_rect(session.any_of(session.rects));
}

Error add_class(Session& session) {
  MovementClass movement;
  for (std::size_t kind = 0; kind <= 4; ++kind)
    movement.costs[kind] = session.input.ConsumeIntegralInRange<std::uint8_t>(0, 3);
  movement.slows = session.input.ConsumeBool();
  const Result<ClassId> id = session.world.add_class(movement);
  if (id) session.classes = std::max(session.classes, id->index + 1);
  return id.error();
}

}  // namespace

bool accepted(Error error) {
  require(describe(error) != "unknown error", "a refusal names its cause");
  return error == Error::none;
}

bool Session::rarely() { return input.ConsumeIntegralInRange(0, 31) == 31; }

Fixed Session::length(std::int32_t cells) {
  if (rarely()) return Fixed::from_raw(input.ConsumeIntegral<std::int32_t>());
  return Fixed::from_ratio(input.ConsumeIntegralInRange(0, 4 * cells), 4, Rounding::floor);
}

Point Session::point() { return {length(world.width()), length(world.height())}; }

ClassId Session::movement() {
  return {rarely() ? classes : input.ConsumeIntegralInRange<std::uint32_t>(0, classes - 1)};
}

Query Session::query() {
  Query query{point(), point(), length(1), {}, movement()};
  if (input.ConsumeIntegralInRange(0, 3) < 3) return query;
  if (input.ConsumeBool()) query.came_from = point();
  if (input.ConsumeBool()) query.goal_corner = point();
  if (input.ConsumeBool()) query.range = length(4);
  return query;
}

RouteOptions Session::route_options() {
  RouteOptions options{input.PickValueInArray(
      {Planner::automatic, Planner::astar, Planner::jps, Planner::hpa, Planner::shortest})};
  if (input.ConsumeIntegralInRange(0, 3) < 3) return options;
  if (input.ConsumeBool()) options.smooth = input.ConsumeBool();
  if (input.ConsumeBool()) options.work_budget = input.ConsumeIntegral<std::uint8_t>();
  if (input.ConsumeBool()) options.search_margin = length(4);
  options.verify = input.ConsumeBool();
  return options;
}

void edit_world(Session& session) {
  const auto state = [&] { return detail::write_reproducer(session.world, {}, {}); };
  const std::string before = state();
  const Error error = session.input.PickValueInArray(
      {edit_cells, edit_cells, add_rect, remove_rect, add_class})(session);
  require(accepted(error) || state() == before, "a refused edit changes nothing");
  require(session.world.rects().size() == session.world.rect_count(), "every rectangle is listed");
}

void round_trip_number(Session& session) {
  const std::optional<Fixed> parsed = parse_fixed(session.input.ConsumeRandomLengthString(32));
  const Fixed number = parsed ? *parsed : session.length(8);
  std::string exact;
  append_exact(exact, number);
  require(parse_fixed(to_string(number)) == number && parse_fixed(exact) == number,
          "a number reads back the same");

  const Point a = session.point();
  const Point b = session.point();
  if (!in_range(a) || !in_range(b)) return;
  const double truth = std::hypot((a.x - b.x).to_double(), (a.y - b.y).to_double());
  const Rounding rounding = session.input.PickValueInArray(
      {Rounding::floor, Rounding::ceil, Rounding::toward_zero, Rounding::nearest_even});
  require(std::abs(distance(a, b, rounding).to_double() - truth) * Fixed::kOne <= 1,
          "a distance is off by its rounding at most");
  require(orientation(a, b, {}) == -orientation(b, a, {}), "a turn back is the other way");
}

}  // namespace hullwalk::farm

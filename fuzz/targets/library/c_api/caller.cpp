#include "targets/library/c_api/caller.hpp"

#include "targets/target.hpp"

namespace hullwalk::farm {

CGame::CGame(int width, int height) {
  // So little that requests wait over edits.
  const HullwalkQueueOptions slow{16, {}};
  require(hullwalk_world_create(width, height, &world) == HULLWALK_OK &&
              hullwalk_finder_create(world, &finder) == HULLWALK_OK &&
              hullwalk_queue_create(world, &slow, &queue) == HULLWALK_OK &&
              hullwalk_crowd_create(world, nullptr, nullptr, &crowd) == HULLWALK_OK,
          "a game can be set up");
}

CGame::~CGame() {
  // The world first, since the others must keep it alive.
  hullwalk_world_destroy(world);
  hullwalk_crowd_tick(crowd);
  hullwalk_crowd_destroy(crowd);
  hullwalk_queue_destroy(queue);
  hullwalk_finder_destroy(finder);
  hullwalk_route_destroy(route);
}

void CGame::see(const HullwalkPath& path) {
  seen.push_back(path.status);
  for (std::size_t i = 0; i < path.point_count; ++i)
    seen.insert(seen.end(), {path.points[i].x, path.points[i].y});
}

std::vector<std::int64_t> CGame::summary() {
  std::uint64_t hash = 0;
  std::uint64_t world_hash = 0;
  std::uint64_t work = 0;
  std::size_t pending = 0;
  hullwalk_crowd_hash(crowd, &hash);
  hullwalk_world_hash(world, &world_hash);
  hullwalk_crowd_search_work(crowd, &work);
  hullwalk_queue_pending(queue, &pending);
  std::vector<std::int64_t> all{
      static_cast<std::int64_t>(hash), static_cast<std::int64_t>(world_hash),
      static_cast<std::int64_t>(work), static_cast<std::int64_t>(pending)};
  std::int32_t width = 0;
  std::int32_t height = 0;
  hullwalk_world_size(world, &width, &height);
  for (std::int32_t cell = 0; cell < width * height; ++cell) {
    bool is_blocked = false;
    std::int32_t terrain = 0;
    hullwalk_world_cell(world, cell % width, cell / width, &is_blocked, &terrain);
    all.push_back(is_blocked ? ~terrain : terrain);
  }
  for (const HullwalkRectId id : rects) all.push_back(hullwalk_world_remove_rect(world, id));
  return all;
}

std::int32_t Caller::up_to(std::int32_t most) {
  return rarely() ? input.ConsumeIntegral<std::int32_t>() : input.ConsumeIntegralInRange(0, most);
}

HullwalkFixed Caller::length(std::int32_t cells) {
  if (rarely())
    return input.ConsumeBool() ? input.ConsumeIntegral<HullwalkFixed>()
                               : hullwalk_fixed(input.ConsumeFloatingPoint<double>());
  return input.ConsumeIntegralInRange(0, 4 * cells) * (HULLWALK_CELL / 4);
}

HullwalkPoint Caller::point() { return {length(CGame::kLongestSide), length(CGame::kLongestSide)}; }

HullwalkCells Caller::cells() {
  const std::int32_t x = input.ConsumeIntegralInRange(-1, CGame::kLongestSide);
  const std::int32_t y = input.ConsumeIntegralInRange(-1, CGame::kLongestSide);
  if (rarely()) return {up_to(0), up_to(0), up_to(9), up_to(9)};
  return {x, y, x + input.ConsumeIntegralInRange(0, 20), y + input.ConsumeIntegralInRange(0, 20)};
}

HullwalkRect Caller::rect() {
  const HullwalkPoint low = point();
  const HullwalkPoint high = point();
  return {low.x, low.y, high.x, high.y};
}

HullwalkQuery Caller::query() {
  return {point(), point(), length(1),           movement(), rarely() ? length(4) : 0,
          point(), point(), input.ConsumeBool(), rarely()};
}

HullwalkPathOptions Caller::path_options() {
  HullwalkPathOptions options{};
  options.planner = input.ConsumeBool()
                        ? up_to(HULLWALK_PLANNER_SHORTEST)
                        : HULLWALK_PLANNER_WALK + input.ConsumeIntegralInRange(0, 2);
  options.smooth = up_to(HULLWALK_SMOOTH_OFF);
  options.work_budget = rarely() ? input.ConsumeIntegral<std::uint8_t>() : 0;
  options.search_margin = rarely() ? length(8) : 0;
  options.context = &game;
  options.on_hull = [](void* context, const HullwalkPoint* points, std::size_t count) {
    static_cast<CGame*>(context)->see({0, points, count, 0});
  };
  return options;
}

std::vector<HullwalkPoint> Caller::points() {
  std::vector<HullwalkPoint> some(input.ConsumeIntegralInRange<std::size_t>(1, 4));
  for (HullwalkPoint& one : some) one = point();
  return some;
}

std::vector<HullwalkUnitId> Caller::units() {
  std::vector<HullwalkUnitId> some(input.ConsumeIntegralInRange<std::size_t>(1, 4));
  for (HullwalkUnitId& one : some) one = any_of(game.units);
  return some;
}

}  // namespace hullwalk::farm

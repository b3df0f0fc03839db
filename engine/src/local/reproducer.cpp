#include "local/reproducer.hpp"

#include <initializer_list>

#include "hullwalk/decimal.hpp"
#include "world/world_data.hpp"

namespace hullwalk::detail {
namespace {

void append(std::string& text, std::string_view keyword, std::initializer_list<Fixed> numbers) {
  text += '\n';
  text += keyword;
  for (const Fixed number : numbers) text += ' ' + to_string(number);
}

}  // namespace

std::string write_reproducer(const World& world, const Query& query, const WalkOptions& options) {
  constexpr auto kCells = Fixed::from_int;
  std::string text = "scene 1";
  append(text, "world", {kCells(world.width()), kCells(world.height())});
  for (std::int32_t y = 0; y < world.height(); ++y) {
    world.data().rows.for_each_run(y, 0, world.width(), [&](std::int32_t x0, std::int32_t x1) {
      append(text, "block", {kCells(x0), kCells(y), kCells(x1), kCells(y + 1)});
    });
  }
  for (const Rect& rect : world.rects()) append(text, "rect", {rect.x0, rect.y0, rect.x1, rect.y1});
  append(text, "path", {query.start.x, query.start.y, query.goal.x, query.goal.y});
  text += " radius=" + to_string(query.radius);
  if (query.came_from) {
    text += " from=" + to_string(query.came_from->x) + ':' + to_string(query.came_from->y);
  }
  if (options.search_margin) text += " margin=" + to_string(*options.search_margin);
  if (options.work_budget) text += " budget=" + std::to_string(*options.work_budget);
  return text + '\n';
}

}  // namespace hullwalk::detail

#include "report/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "report/cell_drawing.hpp"
#include "rules/polygon/polygon_space.hpp"
#include "rules/square/space.hpp"

namespace hullwalk::farm {
namespace {

Polyline transport_of(const DrawnQuery& drawn) {
  const auto* path = drawn.answer.as<PathReply>();
  return path != nullptr ? path->transport : Polyline();
}

Box including(Box box, const Polyline& points) {
  for (const Vec point : points) box = box.including(point);
  return box;
}

Box crowd_view(const Box& world, const DrawnQuery& drawn) {
  constexpr Coord kReach = 24 * kCell;
  return drawn.spot ? Box::around(*drawn.spot, *drawn.spot).grown(kReach).clipped(world) : world;
}

/// A square round the queries and, if there are few enough to matter one by one, the obstacles.
Box view_of(const Panel& panel) {
  constexpr std::size_t kFew = 24;
  const Box& world = panel.terrain.bounds();
  if (panel.queries.empty()) return world;
  const Vec first = panel.queries.front().unit().start;
  Box focus = Box::around(first, first);
  for (const DrawnQuery& drawn : panel.queries) {
    if (!drawn.query) return including(crowd_view(world, drawn), panel.right.points);
    focus = focus.including(drawn.query->start).including(drawn.query->goal);
    focus = focus.including(drawn.spot.value_or(first));
    focus = including(including(focus, drawn.answer.points()), transport_of(drawn));
  }
  focus = including(focus, panel.right.points);
  const Coord reach = std::max({focus.x1 - focus.x0, focus.y1 - focus.y0, 8 * kCell});
  const Box nearby = focus.grown(reach).clipped(world);
  std::vector<Box> boxes = Space(panel.terrain, 0).obstacles();
  for (const Edit& polygon : panel.terrain.polygons()) boxes.push_back(polygon.box);
  if (panel.traits.moves_on_a_grid()) {
    // On a grid every cell nearby may be the better way.
    focus =
        focus.grown(kCell * 3 / 2).clipped(world).including(focus.low()).including(focus.high());
    for (const Edit& paint : panel.terrain.paints()) boxes.push_back(paint.box);
  }
  if (boxes.size() <= kFew) {
    for (const Box& box : boxes) {
      const Box part = box.clipped(nearby);
      if (!part.is_empty()) focus = focus.including(part.low()).including(part.high());
    }
  }
  return focus.grown(panel.queries.front().unit().radius);
}

void draw_terrain(Canvas& canvas, const Panel& panel) {
  const Box& world = panel.terrain.bounds();
  const Coord radius = panel.queries.empty() ? 0 : panel.queries.front().unit().radius;
  canvas.boxes("outside", {canvas.view()});
  canvas.boxes("grown", {world});
  canvas.boxes("ground", {world.grown(-radius)});
  const Terrain seen = panel.terrain.seen_by(
      panel.queries.empty() ? Costs::on_foot() : panel.queries.front().unit().costs);
  if (radius > 0)
    canvas.outlines("grown",
                    PolygonSpace(seen, panel.traits.body, radius, radius / 200).obstacles());
  std::set<std::uint8_t> kinds;
  for (const Edit& paint : panel.terrain.paints()) kinds.insert(paint.terrain);
  kinds.erase(kLandKind);
  for (const std::uint8_t kind : kinds)
    canvas.boxes(style_of_terrain(kind), panel.terrain.cells_of_kind(kind));
  canvas.boxes("cells", panel.terrain.blocks());
  canvas.boxes("rects", panel.terrain.rects());
  for (const Edit& polygon : panel.terrain.polygons()) canvas.outlines("rects", {polygon.corners});
  // The units of a crowd may each have costs of their own.
  if (panel.queries.empty() || panel.queries.front().query) draw_cell_costs(canvas, panel);
}

/// Lines through the map, with their numbers on the border.
void draw_grid(Canvas& canvas) {
  constexpr double kLeastSpacing = 40;
  const Box view = canvas.view();
  Coord step = kCell;
  while (canvas.pixels(step) < kLeastSpacing) step *= 2;
  for (Coord x = round_up(view.x0, step); x < view.x1; x += step) {
    canvas.line("grid", {{x, view.y0}, {x, view.y1}});
    canvas.label(x, canvas.x(x), 24, "middle");
  }
  for (Coord y = round_up(view.y0, step); y < view.y1; y += step) {
    canvas.line("grid", {{view.x0, y}, {view.x1, y}});
    canvas.label(y, 27, canvas.y(y) + 3, "end");
  }
}

void draw_path(Canvas& canvas, const DrawnQuery& drawn, bool is_one_of_many) {
  const Polyline& points = drawn.answer.points();
  const double size = is_one_of_many ? 2 : 5;
  if (!is_one_of_many) {
    for (const Polyline& hull : drawn.answer.hulls) canvas.line("hull", hull, true);
    canvas.line("gap", {points.empty() ? drawn.query->start : points.back(), drawn.query->goal});
  }
  canvas.line(fmt::format("{}{}", drawn.failed ? "wrong" : "route", is_one_of_many ? " thin" : ""),
              points);
  canvas.line("route transport", transport_of(drawn));
  if (drawn.query->to || drawn.query->range != 0)
    canvas.area("gap", drawn.query->goal_box(), drawn.query->range);
  canvas.mark("goal", drawn.query->goal, size + 1);
  canvas.mark("start", drawn.query->start, size);
}

/// Each unit's trail, and where it ends.
void draw_trails(Canvas& canvas, const TickReply& ticked, std::string_view style) {
  constexpr std::size_t kMostReports = 20'000;
  std::map<std::uint32_t, Polyline> trails;
  for (const UnitReport& report :
       std::span(ticked.reports).first(std::min(ticked.reports.size(), kMostReports)))
    trails[report.unit].push_back(report.place());
  for (const auto& [unit, trail] : trails) {
    canvas.line(std::string(style), trail);
    canvas.mark("start", trail.back(), 3);
  }
}

void draw_query(Canvas& canvas, const DrawnQuery& drawn, bool is_one_of_many) {
  if (drawn.query) draw_path(canvas, drawn, is_one_of_many);
  if (const auto* ticked = drawn.answer.as<TickReply>())
    draw_trails(canvas, *ticked, drawn.failed && !drawn.spot ? "wrong thin" : "route thin");
  if (drawn.spot) {
    canvas.mark("spot", *drawn.spot, 13);
    canvas.mark("pin", *drawn.spot, 2);
  }
}

void draw_queries(Canvas& canvas, const Panel& panel, const std::vector<DrawnQuery>& queries) {
  constexpr std::size_t kManyQueries = 8;
  for (const DrawnQuery& drawn : queries) {
    const bool is_one_of_many = queries.size() > kManyQueries && !drawn.failed;
    // A leg may pass over cells, so each point shows.
    if (panel.traits.moves_on_a_grid() && !is_one_of_many) {
      for (const Vec point : drawn.answer.points())
        canvas.mark(drawn.failed ? "wrong" : "route", point, 2);
    }
    draw_query(canvas, drawn, is_one_of_many);
  }
}

void draw_on_hexes(pugi::xml_node parent, const Panel& panel) {
  const HexDrawing hexes(panel);
  const Box cells = view_of(panel).covering_cells().grown(-kCell / 2);
  Canvas canvas(parent, hexes.view_of(cells));
  hexes.draw(canvas, cells);
  std::vector<DrawnQuery> queries = panel.queries;
  for (DrawnQuery& drawn : queries) {
    if (!drawn.query) continue;
    std::vector<Vec*> points{&drawn.query->start, &drawn.query->goal};
    if (drawn.spot) points.push_back(&*drawn.spot);
    if (auto* path = std::get_if<PathReply>(&drawn.answer.reply)) {
      for (Vec& point : path->points) points.push_back(&point);
    }
    for (Vec* point : points) *point = hexes.place_of(*point);
  }
  Polyline right = panel.right.points;
  for (Vec& point : right) point = hexes.place_of(point);
  canvas.line("right", right);
  draw_queries(canvas, panel, queries);
}

}  // namespace

void draw_map(pugi::xml_node parent, const Panel& panel) {
  if (is_hex(panel.traits.moves)) return draw_on_hexes(parent, panel);
  Canvas canvas(parent, view_of(panel));
  draw_terrain(canvas, panel);
  draw_grid(canvas);
  canvas.line("right", panel.right.points);
  draw_queries(canvas, panel, panel.queries);
}

}  // namespace hullwalk::farm

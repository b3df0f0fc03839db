#include "report/canvas.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "report/xml.hpp"
#include "scene/decimal.hpp"
#include "scene/polygon.hpp"

namespace hullwalk::farm {
namespace {

// Room for the numbers along the top and the left.
constexpr double kBorder = 30;

}  // namespace

Canvas::Canvas(pugi::xml_node parent, const Box& focus) {
  const Coord longest = std::max({focus.x1 - focus.x0, focus.y1 - focus.y0, kCell});
  const Coord half = longest / 2 + longest / 12;
  const Vec middle{(focus.x0 + focus.x1) / 2, (focus.y0 + focus.y1) / 2};
  view_ = Box::around(middle, middle).grown(half);
  constexpr double kSide = kPanelSide - kBorder;
  scale_ = kSide / static_cast<double>(2 * half);
  border_ = add_element(parent, "g", {{"class", "ticks"}});
  map_ = add_element(parent, "svg",
                     {{"class", "map"},
                      {"x", kBorder},
                      {"y", kBorder},
                      {"width", kSide},
                      {"height", kSide},
                      {"viewBox", fmt::format("{0} {0} {1} {1}", kBorder, kSide)},
                      {"data-frame", frame()}});
}

std::string Canvas::frame() const {
  const double cells = 1 / pixels(kCell);
  return fmt::format("{} {} {}", in_cells(view_.x0) - kBorder * cells,
                     in_cells(view_.y0) - kBorder * cells, cells);
}

double Canvas::x(Coord at) const { return kBorder + pixels(at - view_.x0); }
double Canvas::y(Coord at) const { return kBorder + pixels(at - view_.y0); }

void Canvas::boxes(std::string_view style, const std::vector<Box>& boxes) {
  std::string outline;
  for (const Box& whole : boxes) {
    const Box box = whole.clipped(view_);
    if (box.is_empty()) continue;
    outline += fmt::format("M{:.9g} {:.9g}H{:.9g}V{:.9g}H{:.9g}z", x(box.x0), y(box.y0), x(box.x1),
                           y(box.y1), x(box.x0));
  }
  shape(style, outline);
}

void Canvas::outlines(std::string_view style, const std::vector<Polyline>& outlines) {
  std::string all;
  for (const Polyline& outline : outlines) {
    if (bounds_of(outline).touches(view_)) all += path_through(outline, true);
  }
  shape(style, all);
}

void Canvas::line(std::string_view style, const Polyline& points, bool closed) {
  shape(style, path_through(points, closed));
}

void Canvas::area(std::string_view style, const Box& box, Coord range) {
  const Box whole = box.grown(range);
  add_element(map_, "rect",
              {{"class", style},
               {"x", x(whole.x0)},
               {"y", y(whole.y0)},
               {"width", pixels(whole.x1 - whole.x0)},
               {"height", pixels(whole.y1 - whole.y0)},
               {"rx", pixels(range)}});
}

void Canvas::mark(std::string_view style, Vec at, double radius) {
  add_element(map_, "circle", {{"class", style}, {"cx", x(at.x)}, {"cy", y(at.y)}, {"r", radius}});
}

void Canvas::text(std::string_view style, Vec at, const std::string& words) {
  add_element(map_, "text",
              {{"class", style}, {"x", x(at.x)}, {"y", y(at.y) + 4}, {"text-anchor", "middle"}},
              words);
}

void Canvas::label(Coord value, double left, double top, std::string_view anchor) {
  add_element(border_, "text",
              {{"class", "tick"}, {"x", left}, {"y", top}, {"text-anchor", anchor}},
              decimal(value));
}

std::string Canvas::path_through(const Polyline& points, bool closed) const {
  std::string outline;
  for (const Vec point : points)
    outline += fmt::format("{}{:.9g} {:.9g}", outline.empty() ? 'M' : 'L', x(point.x), y(point.y));
  return closed && !points.empty() ? outline + 'z' : outline;
}

void Canvas::shape(std::string_view style, const std::string& outline) {
  if (!outline.empty()) add_element(map_, "path", {{"class", style}, {"d", outline}});
}

}  // namespace hullwalk::farm

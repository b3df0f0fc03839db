#pragma once

#include <pugixml.hpp>
#include <string>
#include <vector>
#include "scene/geometry.hpp"

namespace hullwalk::farm {

/// The side of the square that a panel is drawn in, in pixels.
inline constexpr double kPanelSide = 600;

/// A square part of the world as SVG elements. Each style is a class in assets/drawing.css.
class Canvas {
 public:
  /// It shows a little more than `focus`.
  Canvas(pugi::xml_node parent, const Box& focus);

  const Box& view() const { return view_; }
  double pixels(Coord length) const { return static_cast<double>(length) * scale_; }
  double x(Coord at) const;
  double y(Coord at) const;
  /// For a drawing whose coordinates are not the scene's.
  void hide_coordinates() { map_.remove_attribute("data-frame"); }

  /// Each as one shape, so that overlaps do not darken.
  void boxes(std::string_view style, const std::vector<Box>& boxes);
  void outlines(std::string_view style, const std::vector<Polyline>& outlines);

  void line(std::string_view style, const Polyline& points, bool closed = false);
  /// All that is within range of a box.
  void area(std::string_view style, const Box& box, Coord range);
  void mark(std::string_view style, Vec at, double radius);
  /// Centred on a point of the world.
  void text(std::string_view style, Vec at, const std::string& words);
  /// A coordinate on the border, at these pixels.
  void label(Coord value, double left, double top, std::string_view anchor);

 private:
  /// Where pixel 0, 0 lies in the world, and the cells to a pixel: for the report's pointer.
  std::string frame() const;
  std::string path_through(const Polyline& points, bool closed) const;
  void shape(std::string_view style, const std::string& outline);

  pugi::xml_node border_;
  pugi::xml_node map_;
  Box view_;
  double scale_ = 1;
};

}  // namespace hullwalk::farm

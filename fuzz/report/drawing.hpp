#pragma once

#include <pugixml.hpp>
#include <string>
#include <vector>

#include "report/canvas.hpp"
#include "scene/terrain.hpp"
#include "scene/traits.hpp"
#include "subjects/protocol/answer.hpp"

namespace hullwalk::farm {

/// One query as it is drawn.
struct DrawnQuery {
  /// None for the ticks of a crowd.
  std::optional<PathQuery> query;
  Answer answer{};
  bool failed = false;
  std::optional<Vec> spot{};
  /// False if the answer is not on record.
  bool is_answered = true;

  /// The unit that obstacles are drawn for: a point on foot, in the case of a crowd.
  PathQuery unit() const { return query.value_or(PathQuery{}); }
};

/// What should have come in place of a wrong answer.
struct RightAnswer {
  std::string text{};
  Polyline points{};
};

/// Queries of one radius on one terrain.
struct Panel {
  Terrain terrain;
  std::vector<DrawnQuery> queries{};
  std::string title{};
  std::string caption{};
  /// The subject's, which say what shape its cells and its units have.
  Traits traits{};
  RightAnswer right{};
};

/// Adds SVG elements for the part of the world where things happen: obstacles, their grown
/// outlines, hulls, paths and failing spots. Their styles are in assets/drawing.css.
void draw_map(pugi::xml_node parent, const Panel& panel);

}  // namespace hullwalk::farm

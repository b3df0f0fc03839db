#pragma once

#include <map>
#include <span>

#include "hullwalk/path.hpp"
#include "hullwalk/world.hpp"
#include "subjects/answer.hpp"

namespace hullwalk::farm {

inline Point to_point(Vec vec) { return {Fixed::from_raw(vec.x), Fixed::from_raw(vec.y)}; }
Polyline to_polyline(std::span<const Point> points);
Reply to_reply(Status status);
Answer to_answer(const Path& path);

/// An engine world, kept in step with a scene's statements.
class SceneWorld {
 public:
  explicit SceneWorld(Vec size);

  Error apply(const Edit& edit);

  const World& world() const { return world_; }
  /// Adds the class to the world if it is new. An id that the engine refuses if there is no room.
  ClassId class_of(const Costs& costs);
  Query to_query(const PathQuery& query);

  std::size_t edit_count() const { return edits_.size(); }
  /// The same world from nothing, with nothing derived from it yet.
  SceneWorld rebuilt() const;

 private:
  World world_;
  std::multimap<Box, RectId> rect_ids_;
  std::vector<Edit> edits_;
};

}  // namespace hullwalk::farm

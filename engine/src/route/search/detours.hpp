#pragma once

#include "local/edge_walk.hpp"

namespace hullwalk::detail {

/// Fixes a route that was planned among cells alone, with a short edge walk round each free
/// rectangle that is in its way.
class Detours {
 public:
  struct Outcome {
    /// This is `out_of_area` if rectangles close the way. The path then ends in front of them.
    Status status;
    bool has_changed;
  };

  /// Takes the route out of `path`, which advance() then fills with one that avoids the rectangles.
  void begin(std::vector<Point>& path);
  /// `status` is the route's status among cells. Returns nothing if it has paused.
  std::optional<Outcome> advance(WalkContext<Fixed>& context, const World& world,
                                 const Query& query, Status status, std::vector<Point>& path);

  /// Runs one edge walk, and charges its work to the context.
  const Path& walk(WalkContext<Fixed>& context, const World& world, const Query& query,
                   std::optional<Fixed> margin);

 private:
  EdgeWalk<Fixed> walker_;
  std::vector<Point> route_;
  /// The next point of the route, and how many before it in a row could not be reached.
  std::size_t next_ = 1;
  int missed_ = 0;
  bool has_changed_ = false;
};

}  // namespace hullwalk::detail

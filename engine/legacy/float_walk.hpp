#pragma once

#include <memory>

#include "hullwalk/walk.hpp"

namespace hullwalk::legacy {

/// The edge walk compiled over float: the `walk-float` planner, which is known to fail.
class FloatWalker {
 public:
  FloatWalker();
  ~FloatWalker();

  const Path& find_path(const World& world, const Query& query, const WalkOptions& options = {});

 private:
  struct Scratch;
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace hullwalk::legacy

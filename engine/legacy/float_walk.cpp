#include "legacy/float_walk.hpp"

#include "legacy/float_number.hpp"
#include "local/edge_walk.hpp"

namespace hullwalk::legacy {

struct FloatWalker::Scratch : detail::EdgeWalk<float> {};

FloatWalker::FloatWalker() : scratch_(std::make_unique<Scratch>()) {}
FloatWalker::~FloatWalker() = default;

const Path& FloatWalker::find_path(const World& world, const Query& query,
                                   const WalkOptions& options) {
  return scratch_->find_path(world, query, options);
}

}  // namespace hullwalk::legacy

#include "hullwalk/walk.hpp"

#include "local/edge_walk.hpp"

namespace hullwalk {

struct Walker::Scratch : detail::EdgeWalk<Fixed> {};

Walker::Walker() : scratch_(std::make_unique<Scratch>()) {}
Walker::Walker(Walker&& other) noexcept = default;
Walker& Walker::operator=(Walker&& other) noexcept = default;
Walker::~Walker() = default;

const Path& Walker::find_path(const World& world, const Query& query, const WalkOptions& options) {
  return scratch_->find_path(world, query, options);
}

}  // namespace hullwalk

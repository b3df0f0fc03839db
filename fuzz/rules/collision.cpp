#include "rules/collision.hpp"

#include <array>

namespace hullwalk::farm {
namespace {

struct CollisionWords {
  std::string_view witness;
  std::string_view phrase;
};

constexpr std::array<CollisionWords, 8> kCollisionWords{
    {{"leaves-world", "leaves the world"},
     {"off-centre", "is off the centre of a cell"},
     {"no-such-step", "takes a step that its moves do not allow"},
     {"through-obstacle", "passes through an obstacle"},
     {"along-seam", "runs along a seam between obstacles"},
     {"clips-obstacle", "clips an obstacle"},
     {"through-pinch", "crosses a pinch"},
     {"cuts-corner", "cuts a corner"}}};

}  // namespace

std::string_view Collision::witness() const {
  return kCollisionWords[static_cast<std::size_t>(kind)].witness;
}

std::string_view Collision::phrase() const {
  return kCollisionWords[static_cast<std::size_t>(kind)].phrase;
}

void keep_gravest(std::optional<Collision>& gravest, const std::optional<Collision>& found) {
  if (found && (!gravest || found->kind < gravest->kind)) gravest = found;
}

}  // namespace hullwalk::farm

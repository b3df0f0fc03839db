// Orders to a range or a rectangle, with a final facing, or after the earlier ones.

#include "scene/feature.hpp"

namespace hullwalk::farm {
namespace {

bool is_order_with_options(const Statement& statement, const Position& /*position*/) {
  const auto* order = as<MoveUnits>(statement);
  return order != nullptr && !order->is_plain();
}

void make_orders_plain(Scene& scene) {
  for (MoveUnits* order : every<MoveUnits>(scene))
    *order = {order->units, order->goal, order->shape};
}

}  // namespace

Feature orders_feature() {
  return {.is_otherwise_used_by = is_order_with_options, .strip_other_uses = make_orders_plain};
}

}  // namespace hullwalk::farm

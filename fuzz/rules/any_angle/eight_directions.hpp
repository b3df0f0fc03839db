#pragma once

#include <functional>
#include "rules/any_angle/block_costs.hpp"

namespace hullwalk::farm {

/// The cheapest way in 8 directions over the blocks that the unit fits in, with no corner cut, and
/// a short leg at each end. `is_clear` judges those legs, and every step too unless the cells tell
/// all.
OptimalPath cheapest_in_eight_directions(const BlockCosts& blocks, const PathQuery& query,
                                         const std::function<bool(Vec from, Vec to)>& is_clear,
                                         bool do_cells_tell, double at_most);

}  // namespace hullwalk::farm

#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace hullwalk::farm {

/// Indices, in ascending order.
using Subset = std::vector<std::size_t>;

struct SmallestSets {
  /// Every single member that is enough alone; or else one set of several.
  std::vector<Subset> sets;
  /// All smaller sets were tried. Otherwise it only holds that no member can be left out.
  bool is_proven = true;
};

/// Which of `count` changes it takes to turn a verdict, given that all together do and none does
/// not. It assumes nothing else: a change may undo another. `turns` is asked of no set twice, and
/// of at most `most_extra_trials` in the search for a smaller set than a minimal one.
SmallestSets find_smallest_sets(std::size_t count, const std::function<bool(const Subset&)>& turns,
                                std::size_t most_extra_trials);

}  // namespace hullwalk::farm

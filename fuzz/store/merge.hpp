#pragma once

#include <cstddef>

#include "store/store.hpp"

namespace hullwalk::farm {

struct Merged {
  std::size_t cases = 0;
  std::size_t runs = 0;
  std::size_t corpus_inputs = 0;
};

/// Throws InputError unless the folder is a home, or empty.
void require_home(const Home& home);

/// Adds another home's cases, corpus, artifacts and history to a store, and leaves that home as it
/// is. Every choice is the least of some total order, so homes may be merged in any order and any
/// number of times. Throws InputError.
Merged merge_home(Store& into, const Home& from);

}  // namespace hullwalk::farm

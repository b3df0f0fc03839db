#include "bisect/differences.hpp"
#include "targets/round_trip.hpp"

namespace hullwalk::farm {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto matrix = parse_or_refuse(as_text(data, size), parse_matrix);
  if (!matrix) return 0;
  const Cell& good = matrix->cells.front();
  const Cell& bad = matrix->cells.back();
  require(matrix->toolchain_of(bad) != nullptr, "every cell has a toolchain");
  Subset all;
  while (all.size() < differences_between(good, bad).size()) all.push_back(all.size());
  require(differences_between(mixture(good, bad, all), bad).empty(),
          "all differences together make the bad cell");
  return 0;
}

}  // namespace hullwalk::farm

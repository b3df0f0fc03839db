#pragma once

#include "bisect/matrix_file.hpp"
#include "bisect/smallest_sets.hpp"

namespace hullwalk::farm {

/// One way in which two cells differ. Flags that set the same thing, such as -O0 and -O2, are one.
struct Difference {
  /// "compiler", "target", or what the flags have in common.
  std::string key;
  /// Such as "floating-point unit".
  std::string name;
  /// Empty on the side that has no such flag.
  std::string good;
  std::string bad;

  /// Such as "floating-point unit: -mfpmath=387 -> -mfpmath=sse".
  std::string text() const;
};

/// With the flags that its toolchain implies, if the other cell's implies others. Or else a change
/// of word size would hide a change of floating-point unit.
Cell spelled_out(const Matrix& matrix, Cell cell, const Cell& other);

std::vector<Difference> differences_between(const Cell& good, const Cell& bad);

/// The good cell, but like the bad one in the chosen differences.
Cell mixture(const Cell& good, const Cell& bad, const Subset& chosen);

/// What a flag sets: "-O" for -O2, "-mfpmath" for -mfpmath=sse, "-flto" for -fno-lto.
std::string key_of_flag(const std::string& flag);

}  // namespace hullwalk::farm

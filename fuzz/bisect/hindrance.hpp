#pragma once

#include <optional>
#include <set>

#include "bisect/matrix_file.hpp"

namespace hullwalk::farm {

/// Why a cell is not even tried.
struct Hindrance {
  /// No machine could build it. Otherwise this one lacks something.
  bool is_impossible = false;
  std::string reason{};
  std::set<std::string> packages{};
};

std::optional<Hindrance> hindrance_of(const Matrix& matrix, const Cell& cell);

}  // namespace hullwalk::farm

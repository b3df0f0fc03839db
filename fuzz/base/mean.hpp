#pragma once

#include <optional>

namespace hullwalk::farm {

struct Mean {
  double sum = 0;
  double count = 0;

  void add(double value) { *this = {sum + value, count + 1}; }
  std::optional<double> value() const {
    return count > 0 ? std::optional(sum / count) : std::nullopt;
  }
};

}  // namespace hullwalk::farm

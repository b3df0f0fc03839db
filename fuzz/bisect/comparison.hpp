#pragma once

#include "bisect/sheet.hpp"

namespace hullwalk::farm {

/// One subject in every cell in which it ran.
struct Comparison {
  std::unique_ptr<Examination> examination;
  std::vector<Sheet> sheets{};

  const std::vector<Exercise>& exercises() const { return examination->exercises(); }
  /// The first sheet with the hash that most cells give.
  const Sheet& reference() const;
  const Sheet* in_cell(const std::string& cell) const;
  /// The first sheet with each hash.
  std::vector<const Sheet*> distinct() const;
};

/// Both count from 0.
struct Place {
  std::size_t exercise;
  std::size_t query;
};

std::optional<Place> first_difference(const Sheet& ours, const Sheet& theirs);

}  // namespace hullwalk::farm

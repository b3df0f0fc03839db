#pragma once

#include <string>

#include "campaign/comparison_run.hpp"

namespace hullwalk::farm {

/// Empty if enough was measured for a verdict.
std::string shortfall_of(const Scoreboard& scoreboard, std::uint64_t min_paths);

/// The measures, the findings and the verdict, for the terminal.
void print_comparison(const ComparisonResult& result, std::uint64_t seed,
                      const std::string& shortfall);

}  // namespace hullwalk::farm

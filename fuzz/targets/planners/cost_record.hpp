#pragma once

#include <span>
#include "scene/traits.hpp"
#include "subjects/protocol/answer.hpp"

namespace hullwalk::farm {

/// Rewards libFuzzer for a path that costs more, against the optimum, than any before it of about
/// that cost. The query is the scene's last statement.
void reward_cost_ratio(const Scene& scene, const Traits& traits, const Answer& answer,
                       std::span<std::uint8_t> counters);

}  // namespace hullwalk::farm

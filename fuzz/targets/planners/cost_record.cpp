#include "targets/planners/cost_record.hpp"

#include <algorithm>
#include <bit>
#include "rules/movement_rules.hpp"

namespace hullwalk::farm {

void reward_cost_ratio(const Scene& scene, const Traits& traits, const Answer& answer,
                       std::span<std::uint8_t> counters) {
  constexpr double kStepsInAPercent = 4;
  constexpr std::size_t kStepsInAll = 256;
  const auto* query = as<PathQuery>(scene.statements.back());
  if (query == nullptr || scene.query_count() != 1 || query->ferry ||
      !answer.has_status(PathStatus::reached))
    return;
  Ground ground(scene.size);
  for (const Edit* edit : every<Edit>(scene)) ground.apply(*edit);
  const std::unique_ptr<MovementRules> rules = make_rules(ground, traits);
  const double cost = rules->price_of(*query, answer.points()).cost;
  const std::optional<double> best = rules->cheapest_path(*query, 0, cost).cost;
  if (!best || *best <= 0) return;
  const auto step =
      std::min(static_cast<std::size_t>(100 * kStepsInAPercent * std::max(cost / *best - 1, 0.0)),
               kStepsInAll - 1);
  const auto size = static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(*best)));
  counters[(size * kStepsInAll + step) % counters.size()] = 1;
}

}  // namespace hullwalk::farm

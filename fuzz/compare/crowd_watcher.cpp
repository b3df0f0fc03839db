#include "compare/crowd_watcher.hpp"

#include <cmath>
#include <set>
#include "invariants/crowd/formation_shape.hpp"

namespace hullwalk::farm {

void CrowdWatcher::on_step(const TrackedUnit& unit, const UnitStep& step) {
  if (unit.birth.costs.is_flat() || crowd().ground.terrain().paints().empty()) return;
  paid_ = paid_.value_or(0) +
          crowd()
              .geometry.price_of(CrowdState::way_of(unit, unit.at, step.to), {unit.at, step.to})
              .cost;
}

void CrowdWatcher::on_all_moved() {
  constexpr std::uint64_t kTicksBetweenSamples = 4;
  if (crowd().tick % kTicksBetweenSamples != 0) return;
  sample_overlap();
  sample_formations(marching_);
}

void CrowdWatcher::on_last_tick(const Tick& /*statement*/, const TickReply& /*reply*/) {
  sample_overlap();
  sample_formations(at_the_end_ = {});
}

/// The mean unit's deepest.
void CrowdWatcher::sample_overlap() {
  if (crowd().units.size() < 2) return;
  std::map<std::uint32_t, double> deepest;
  pairs_.for_each(crowd(), [&](const TrackedUnit& a, const TrackedUnit& b) {
    for (const TrackedUnit* unit : {&a, &b})
      deepest[unit->number()] = std::max(deepest[unit->number()], crowd().overlap(a, b));
  });
  double sum = 0;
  for (const auto& [number, overlap] : deepest) sum += overlap;
  overlap_.add(sum / static_cast<double>(crowd().units.size()));
}

void CrowdWatcher::sample_formations(Mean& mean) const {
  std::set<const TrackedOrder*> seen;
  for (const auto& [number, unit] : crowd().units) {
    const TrackedOrder* order = unit.order.get();
    if (order == nullptr || !order->is_formation() || order->checkpoints.empty() ||
        !seen.insert(order).second)
      continue;
    const std::vector<const TrackedUnit*> members = crowd().members_of(*order);
    if (members.size() < kFewestForAShape) continue;
    const FormationShape shape(*order, members);
    mean.add(std::log(shape.distortion() * shape.sprawl()));
  }
}

Readings CrowdWatcher::readings(const CrowdState& state) const {
  Readings readings;
  readings[Metric::overlap] = overlap_.value();
  const UnitTotals sum = state.totals();
  if (sum.orders == 0) return readings;
  const auto units = static_cast<double>(state.census.units);
  readings[Metric::time] = static_cast<double>(sum.ticks_under_way) / units;
  if (paid_) readings[Metric::paid] = *paid_ / units;
  readings[Metric::distance] = sum.walked / units;
  readings[Metric::reversals] = static_cast<double>(sum.reversals) / units;
  readings[Metric::gave_up] =
      static_cast<double>(sum.times_given_up) / static_cast<double>(sum.orders);
  if (const std::optional<double> last = at_the_end_.value())
    readings[Metric::formation] = (*last + marching_.value().value_or(*last)) / 2;
  return readings;
}

}  // namespace hullwalk::farm

#include "triage/shrinker.hpp"

#include <bit>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "scene/transform.hpp"
#include "triage/features.hpp"

namespace hullwalk::farm {
namespace {

Coord fraction_bits(Coord value) {
  return value % kCell == 0 ? 0 : 16 - std::countr_zero(static_cast<std::uint64_t>(value));
}

/// For an end of a path, the centre of a cell is the plainest place.
Coord oddness(Coord value) { return value % kCell == 0 ? 1 : 2 * (fraction_bits(value) - 1); }

Coord span(Vec a, Vec b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

void add(Complexity& sum, const Edit& edit, const Box& world) {
  const Box& box = edit.box;
  sum.extras += edit.is_cells() && edit.kind != Edit::Kind::terrain ? 0 : 1;
  sum.overhangs += box.clipped(world) == box ? 0 : 1;
  for (const Coord side : {box.x0, box.y0, box.x1, box.y1})
    sum.fraction_digits += fraction_bits(side);
  sum.extent += span(box.low(), box.high());
}

void add(Complexity& sum, const Command& command, const Box& world) {
  const Command usual;
  sum.extras += static_cast<int>(command.units.size() + command.costs.changes().size());
  for (const bool extra :
       {command.radius != usual.radius, command.speed != usual.speed, command.shape != usual.shape})
    sum.extras += extra ? 1 : 0;
  sum.overhangs += world.holds(command.at) ? 0 : 1;
  if (command.has_place()) sum.fraction_digits += oddness(command.at.x) + oddness(command.at.y);
}

void add(Complexity& sum, const PathQuery& query, const Box& world) {
  sum.extent += query.ticks * kCell;
  if (query.ticks != 0) return;
  for (const bool extra : {query.radius != 0, query.from.has_value(), query.margin.has_value(),
                           query.budget.has_value(), query.to.has_value(), query.range != 0,
                           query.smooth.has_value()}) {
    sum.extras += extra ? 1 : 0;
  }
  sum.extras += static_cast<int>(query.costs.changes().size());
  if (query.ferry)
    sum.extras +=
        static_cast<int>(query.ferry->costs.changes().size()) + (query.ferry->radius != 0 ? 1 : 0);
  for (const Vec end : {query.start, query.goal}) {
    sum.overhangs += world.holds(end) ? 0 : 1;
    sum.fraction_digits += oddness(end.x) + oddness(end.y);
  }
  sum.fraction_digits += fraction_bits(query.radius) + fraction_bits(query.range);
  sum.extent += span(query.start, query.goal) + query.radius + query.range;
}

}  // namespace

std::size_t Exhibit::failing_statement() const {
  std::size_t queries = 0;
  for (std::size_t i = 0; i < scene.statements.size(); ++i) {
    if (std::holds_alternative<PathQuery>(scene.statements[i]) && queries++ == failure.query)
      return i;
  }
  return scene.statements.size() - 1;
}

Complexity complexity_of(const Scene& scene) {
  Complexity sum{.statements = scene.statements.size(),
                 .features = Features(scene).count(),
                 .world = scene.size.x + scene.size.y};
  for (const Statement& statement : scene.statements) {
    std::visit([&](const auto& one) { add(sum, one, scene.bounds()); }, statement);
  }
  return sum;
}

Shrinker::Shrinker(Exhibit exhibit, Probe probe, Clock::time_point deadline)
    : best_(std::move(exhibit)),
      complexity_(complexity_of(best_.scene)),
      probe_(std::move(probe)),
      deadline_(deadline) {}

bool Shrinker::attempt(Scene candidate) {
  if (is_out_of_time()) return false;
  repair(candidate);
  const Complexity complexity = complexity_of(candidate);
  if (complexity >= complexity_ || candidate.queries().empty()) return false;
  MaybeFailure failure = probe_(candidate);
  if (!failure) return false;
  best_ = {std::move(candidate), std::move(*failure)};
  complexity_ = complexity;
  ++improvements_;
  return true;
}

}  // namespace hullwalk::farm

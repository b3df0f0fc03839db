#include "triage/reductions.hpp"

namespace hullwalk::farm {
namespace {

/// Tries one change to a statement of this type.
template <class Type, class Change>
bool attempt_change(Shrinker& shrinker, std::size_t index, const Change& change) {
  if (index >= shrinker.scene().statements.size() ||
      !std::holds_alternative<Type>(shrinker.scene().statements[index]))
    return false;
  Scene candidate = shrinker.scene();
  change(std::get<Type>(candidate.statements[index]));
  return shrinker.attempt(std::move(candidate));
}

void shorten_ticks(Shrinker& shrinker, std::size_t index) {
  const auto* query = std::get_if<PathQuery>(&shrinker.scene().statements[index]);
  if (query == nullptr || query->ticks == 0) return;
  if (query->ticks == kUntilSettled) {
    for (std::uint32_t ticks = 1; ticks < kMostTicks; ticks *= 8) {
      if (attempt_change<PathQuery>(shrinker, index, [&](PathQuery& one) { one.ticks = ticks; }))
        return;
    }
    return;
  }
  for (std::uint32_t cut = query->ticks / 2; cut > 0; cut /= 2)
    attempt_change<PathQuery>(shrinker, index,
                              [&](PathQuery& one) { one.ticks -= one.ticks > cut ? cut : 0; });
}

void simplify_command(Shrinker& shrinker, std::size_t index) {
  const Command usual;
  attempt_change<Command>(shrinker, index, [&](Command& one) { one.radius = usual.radius; });
  attempt_change<Command>(shrinker, index, [&](Command& one) { one.speed = usual.speed; });
  attempt_change<Command>(shrinker, index, [&](Command& one) { one.costs = usual.costs; });
  attempt_change<Command>(shrinker, index, [&](Command& one) { one.shape = usual.shape; });
  const auto* command = std::get_if<Command>(&shrinker.scene().statements[index]);
  if (command == nullptr || command->units.size() < 2) return;
  for (const std::uint32_t unit : std::vector(command->units))
    attempt_change<Command>(shrinker, index, [&](Command& one) { std::erase(one.units, unit); });
}

/// Two stretches of ticks with nothing between them, as one.
void join_ticks(Shrinker& shrinker) {
  Scene joined{shrinker.scene().size};
  for (const Statement& statement : shrinker.scene().statements) {
    auto* last =
        joined.statements.empty() ? nullptr : std::get_if<PathQuery>(&joined.statements.back());
    const auto* next = std::get_if<PathQuery>(&statement);
    if (last != nullptr && next != nullptr && last->ticks != 0 && next->ticks != 0 &&
        last->ticks + next->ticks <= kMostTicks) {
      last->ticks += next->ticks;
    } else {
      joined.statements.push_back(statement);
    }
  }
  shrinker.attempt(std::move(joined));
}

}  // namespace

void simplify_crowd(Shrinker& shrinker) {
  if (!shrinker.scene().has_crowd()) return;
  join_ticks(shrinker);
  for (const auto reduce : {shorten_ticks, simplify_command}) {
    for (std::size_t i = 0; i < shrinker.scene().statements.size() && !shrinker.is_out_of_time();
         ++i)
      reduce(shrinker, i);
  }
}

}  // namespace hullwalk::farm

#include <algorithm>
#include <set>
#include "triage/reductions.hpp"
#include "triage/restart.hpp"

namespace hullwalk::farm {
namespace {

/// Tries one change to a statement of this type.
template <class Type, class Change>
bool attempt_change(Shrinker& shrinker, std::size_t index, const Change& change) {
  if (index >= shrinker.scene().statements.size() ||
      as<Type>(shrinker.scene().statements[index]) == nullptr)
    return false;
  Scene candidate = shrinker.scene();
  change(*as<Type>(candidate.statements[index]));
  return shrinker.attempt(std::move(candidate));
}

void shorten_ticks(Shrinker& shrinker, std::size_t index) {
  const auto* tick = as<Tick>(shrinker.scene().statements[index]);
  if (tick == nullptr) return;
  if (tick->settles()) {
    for (std::uint32_t ticks = 1; ticks < kMostTicks; ticks *= 8) {
      if (attempt_change<Tick>(shrinker, index, [&](Tick& one) { one.count = ticks; })) return;
    }
    return;
  }
  for (std::uint32_t cut = *tick->count / 2; cut > 0; cut /= 2) {
    attempt_change<Tick>(shrinker, index, [&](Tick& one) {
      if (one.count > cut) *one.count -= cut;
    });
  }
}

/// Tries each of these options at its default.
template <class Type, class... Values>
void reset_options(Shrinker& shrinker, std::size_t index, Values Type::*... options) {
  (attempt_change<Type>(shrinker, index, [&](Type& one) { one.*options = Type().*options; }), ...);
}

void simplify_command(Shrinker& shrinker, std::size_t index) {
  reset_options(shrinker, index, &AddUnit::radius, &AddUnit::speed, &AddUnit::costs, &AddUnit::team,
                &AddUnit::mass, &AddUnit::acceleration, &AddUnit::turn_rate);
  reset_options(shrinker, index, &MoveUnits::shape, &MoveUnits::to, &MoveUnits::range,
                &MoveUnits::facing, &MoveUnits::queue);
  attempt_change<MoveUnits>(shrinker, index, [](MoveUnits& one) {
    one.queue = std::min(one.queue, MoveUnits::Queue::on);
  });
  reset_options(shrinker, index, &ChaseUnit::range);
  reset_options(shrinker, index, &ChangeUnits::speed, &ChangeUnits::radius, &ChangeUnits::costs,
                &ChangeUnits::team, &ChangeUnits::at);
  if (index >= shrinker.scene().statements.size()) return;
  const auto* command = as<Command>(shrinker.scene().statements[index]);
  if (command == nullptr || units_told(*command).size() < 2) return;
  for (const std::uint32_t unit :
       UnitList(units_told(*command).begin(), units_told(*command).end())) {
    attempt_change<Command>(shrinker, index, [&](Command& one) {
      if (UnitList* units = unit_list_of(one)) std::erase(*units, unit);
    });
  }
}

/// Two stretches of ticks with nothing between them, as one.
void join_ticks(Shrinker& shrinker) {
  Scene joined{shrinker.scene().size};
  for (const Statement& statement : shrinker.scene().statements) {
    auto* last = joined.statements.empty() ? nullptr : as<Tick>(joined.statements.back());
    const auto* next = as<Tick>(statement);
    if (last != nullptr && next != nullptr && last->count && next->count &&
        *last->count + *next->count <= kMostTicks) {
      *last->count += *next->count;
    } else {
      joined.statements.push_back(statement);
    }
  }
  shrinker.attempt(std::move(joined));
}

bool attempt_without(Shrinker& shrinker, std::span<const std::uint32_t> units) {
  const std::set<std::uint32_t> gone(units.begin(), units.end());
  Scene candidate = shrinker.scene();
  std::erase_if(candidate.statements, [&](const Statement& statement) {
    return as<AddUnit>(statement) != nullptr && gone.contains(as<AddUnit>(statement)->number);
  });
  return shrinker.attempt(std::move(candidate));
}

/// Those that begin furthest from the failure come first.
UnitList units_from_afar(const FailingScene& failing) {
  std::vector<const AddUnit*> births = every<AddUnit>(failing.scene);
  const Vec spot = failing.failure.spot.value_or(Vec{});
  std::stable_sort(births.begin(), births.end(), [&](const AddUnit* a, const AddUnit* b) {
    return squared_distance(a->at, spot) > squared_distance(b->at, spot);
  });
  UnitList numbers;
  for (const AddUnit* birth : births) numbers.push_back(birth->number);
  return numbers;
}

}  // namespace

void skip_ahead(Shrinker& shrinker) {
  constexpr std::size_t kFewestQueriesWorthIt = 16;
  const FailingScene whole = shrinker.best();
  // The engine must not be asked to repeat what it broke down on.
  if (!whole.scene.has_crowd() || !whole.failure.invariant.starts_with("crowd.") ||
      whole.failure.query < kFewestQueriesWorthIt)
    return;
  const std::vector<const Statement*> queries = whole.scene.queries();
  for (std::size_t kept = 0; kept < whole.failure.query && !shrinker.is_out_of_time();
       kept = 2 * kept + 1) {
    const auto first = static_cast<std::size_t>(queries[whole.failure.query - kept] -
                                                whole.scene.statements.data());
    if (shrinker.attempt(restarted_at(whole.scene, first))) return;
  }
}

void drop_units(Shrinker& shrinker) {
  UnitList units = units_from_afar(shrinker.best());
  for (std::size_t chunk = units.size() / 2; chunk > 0; chunk /= 2) {
    for (std::size_t begin = 0; begin < units.size() && !shrinker.is_out_of_time();) {
      const std::span some = std::span(units).subspan(begin, std::min(chunk, units.size() - begin));
      if (attempt_without(shrinker, some)) {
        const auto first = units.begin() + static_cast<std::ptrdiff_t>(begin);
        units.erase(first, first + std::ssize(some));
      } else {
        begin += chunk;
      }
    }
  }
}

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

#pragma once

#include <cstddef>
#include <type_traits>
#include <variant>
#include <vector>

#include "base/overloaded.hpp"
#include "scene/command.hpp"
#include "scene/edit.hpp"
#include "scene/path_query.hpp"

namespace hullwalk::farm {

using Statement = std::variant<Edit, PathQuery, Command, Tick>;

/// Whether a subject answers it: a `path`, a `tick` or a `settle`.
inline bool is_query(const Statement& statement) {
  return match(
      statement, [](const Edit&) { return false; }, [](const Command&) { return false; },
      [](const PathQuery&) { return true; }, [](const Tick&) { return true; });
}

inline bool is_for_a_crowd(const Statement& statement) {
  return match(
      statement, [](const Edit&) { return false; }, [](const PathQuery&) { return false; },
      [](const Command&) { return true; }, [](const Tick&) { return true; });
}

/// The statement as this kind of statement or command; null if it is another.
template <class Kind, class AnyStatement>
auto* as(AnyStatement& statement) {
  if constexpr (std::is_constructible_v<Command, Kind> && !std::is_same_v<Kind, Command>) {
    return std::get_if<Kind>(std::get_if<Command>(&statement));
  } else {
    return std::get_if<Kind>(&statement);
  }
}

struct Scene {
  /// The size of the world, in whole cells times kCell.
  Vec size{kCell, kCell};
  std::vector<Statement> statements{};

  Box bounds() const { return {0, 0, size.x, size.y}; }
  void add(Edit::Kind kind, const Box& box) { statements.emplace_back(Edit{kind, box}); }

  /// The statements that a subject answers. Answers and failures are counted along these.
  std::vector<const Statement*> queries() const;
  std::size_t query_count() const;
  bool has_crowd() const;
  /// The number of `block`, `rect`, `poly` and `terrain` statements.
  std::size_t obstacle_count() const;
  friend bool operator==(const Scene&, const Scene&) = default;
};

/// Pointers to a scene's statements or commands of one kind, in order.
template <class Kind, class AnyScene>
auto every(AnyScene& scene) {
  std::vector<decltype(as<Kind>(scene.statements.front()))> found;
  for (auto& statement : scene.statements) {
    if (auto* one = as<Kind>(statement)) found.push_back(one);
  }
  return found;
}

}  // namespace hullwalk::farm

#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "scene/statement.hpp"

namespace hullwalk::farm {

/// `grow`: the scene stands for a shape, on which a subject's cost must not grow too fast.
struct Growth {
  std::string shape;
  std::uint64_t seed = 0;

  friend bool operator==(const Growth&, const Growth&) = default;
};

struct Scene {
  /// The size of the world, in whole cells times kCell.
  Vec size{kCell, kCell};
  std::vector<Statement> statements{};
  std::optional<Growth> growth{};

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

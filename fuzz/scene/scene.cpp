#include "scene/scene.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace hullwalk::farm {

std::string_view name_of(Reply reply) {
  constexpr std::array<std::string_view, 10> kNames{
      "reached",     "nearest", "blocked", "none", "out-of-area",
      "out-of-work", "error",   "crash",   "hang", "garbage"};
  return kNames[static_cast<std::size_t>(reply)];
}

double Figure::margin() const {
  // Half the last digit, and room for the error of a sum of square roots.
  return 0.5 * std::pow(10.0, -decimals) + 1e-9;
}

std::vector<const PathQuery*> Scene::queries() const {
  std::vector<const PathQuery*> found;
  for (const Statement& statement : statements) {
    if (const auto* query = std::get_if<PathQuery>(&statement)) found.push_back(query);
  }
  return found;
}

std::size_t Scene::obstacle_count() const {
  return static_cast<std::size_t>(
      std::count_if(statements.begin(), statements.end(), [](const Statement& statement) {
        const auto* edit = std::get_if<Edit>(&statement);
        return edit != nullptr && edit->adds();
      }));
}

}  // namespace hullwalk::farm

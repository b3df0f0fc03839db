#include "scene/scene.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace hullwalk::farm {

std::string_view name_of(Reply reply) {
  constexpr std::array<std::string_view, 11> kNames{
      "reached", "nearest", "blocked", "none", "out-of-area", "out-of-work",
      "ticked",  "error",   "crash",   "hang", "garbage"};
  return kNames[static_cast<std::size_t>(reply)];
}

double Figure::margin() const {
  // Half the last digit, and room for the error of a sum of square roots.
  return 0.5 * std::pow(10.0, -decimals) + 1e-9;
}

std::string name_of_terrain(std::uint8_t kind) {
  constexpr std::array<const char*, 3> kNames{"land", "water", "landing"};
  return kind < kNames.size() ? kNames[kind] : std::to_string(kind);
}

std::uint8_t Costs::of(std::uint8_t kind) const {
  const auto changed = changes_.find(kind);
  return changed == changes_.end() ? usual(kind) : changed->second;
}

void Costs::set(std::uint8_t kind, std::uint8_t cost) {
  changes_[kind] = cost;
  if (cost == usual(kind)) changes_.erase(kind);
}

std::map<std::uint8_t, std::uint8_t> Costs::passable() const {
  std::map<std::uint8_t, std::uint8_t> all = changes_;
  all.insert({{home_, 1}, {kLandingKind, 1}});
  std::erase_if(all, [](const auto& entry) { return entry.second == 0; });
  return all;
}

bool Costs::is_flat() const {
  return std::all_of(changes_.begin(), changes_.end(),
                     [](const auto& entry) { return entry.second <= 1; });
}

Coord PathQuery::shortfall(Vec point) const {
  const Vec gap = point - goal_box().closest_to(point);
  const Coord square = gap.x * gap.x + gap.y * gap.y;
  return square <= range * range ? 0 : square;
}

std::vector<const PathQuery*> Scene::queries() const {
  std::vector<const PathQuery*> found;
  for (const Statement& statement : statements) {
    if (const auto* query = std::get_if<PathQuery>(&statement)) found.push_back(query);
  }
  return found;
}

std::uint32_t ticks_to_settle(Vec size, Coord slowest_speed) {
  return static_cast<std::uint32_t>(
      std::min<Coord>(10'000 + 20 * (size.x + size.y) / slowest_speed, kMostTicks));
}

bool Scene::has_crowd() const {
  return std::any_of(statements.begin(), statements.end(), [](const Statement& statement) {
    const auto* query = std::get_if<PathQuery>(&statement);
    return std::holds_alternative<Command>(statement) || (query != nullptr && query->ticks != 0);
  });
}

std::size_t Scene::obstacle_count() const {
  return static_cast<std::size_t>(
      std::count_if(statements.begin(), statements.end(), [](const Statement& statement) {
        const auto* edit = std::get_if<Edit>(&statement);
        return edit != nullptr && !edit->removes();
      }));
}

}  // namespace hullwalk::farm

#include "campaign/pacing.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "rules/square/collision.hpp"

namespace hullwalk::farm {
namespace {

// Past this, making scenes only to discard them costs little beside asking.
constexpr Seconds kSlowAnswer{0.002};
// The variants cost seven more plays, so this gives them about half the time.
constexpr std::uint64_t kScenesPerThoroughOne = 8;
constexpr int kScenesToChooseFrom = 4;
constexpr std::size_t kDullQueriesPerKeptOne = 5;

std::size_t size_class(const Scene& scene) {
  constexpr std::array<Coord, 3> kSides{16 * kCell, 48 * kCell, 128 * kCell};
  return static_cast<std::size_t>(
      std::lower_bound(kSides.begin(), kSides.end(), std::max(scene.size.x, scene.size.y)) -
      kSides.begin());
}

bool is_dull(const Terrain& terrain, const PathQuery& query) {
  if (!terrain.paints().empty()) return false;
  const Space space(terrain, query.radius);
  return space.free_diagonals(query.start).empty() ||
         !find_collision(space, Polyline{query.start, query.goal});
}

/// Without most of the queries that start in an obstacle or can go straight.
Scene without_dull_queries(Scene scene) {
  Terrain terrain(scene.size);
  Scene kept{scene.size};
  std::size_t dull = 0;
  // A straight way is the very test of an obstacle that has just gone.
  bool is_after_removal = false;
  for (Statement& statement : scene.statements) {
    if (const auto* edit = as<Edit>(statement)) {
      terrain.apply(*edit);
      is_after_removal = is_after_removal || edit->removes();
    } else if (const auto* query = as<PathQuery>(statement)) {
      if (!std::exchange(is_after_removal, false) && is_dull(terrain, *query) &&
          ++dull % kDullQueriesPerKeptOne != 0)
        continue;
    }
    kept.statements.push_back(std::move(statement));
  }
  return kept;
}

}  // namespace

bool Pacing::is_slow() const {
  return answers_ > 0 && std::accumulate(spent_.begin(), spent_.end(), Seconds{}) >
                             kSlowAnswer * static_cast<double>(answers_);
}

void Pacing::learn(const Scene& scene, std::size_t answers, Seconds spent) {
  answers_ += answers;
  spent_[size_class(scene)] += spent;
}

Scene Pacing::choose(const std::function<Scene()>& make) const {
  Scene chosen = make();
  if (!is_slow()) return chosen;
  // One large world may cost as much as a thousand small ones, so each size gets the same time.
  for (int i = 1; i < kScenesToChooseFrom; ++i) {
    Scene other = make();
    if (spent_[size_class(other)] < spent_[size_class(chosen)]) chosen = std::move(other);
  }
  return without_dull_queries(std::move(chosen));
}

CheckDepth Pacing::depth(std::uint64_t seed) const {
  const std::uint64_t period = kScenesPerThoroughOne * (is_slow() ? kScenesPerThoroughOne : 1);
  return seed % period == 0 ? CheckDepth::thorough : CheckDepth::direct;
}

}  // namespace hullwalk::farm

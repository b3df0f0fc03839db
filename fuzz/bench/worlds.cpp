#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <map>

#include "bench.hpp"
#include "scene/files/scene_file.hpp"
#include "scene/random.hpp"
#include "subjects/engine/scene_world.hpp"

namespace hullwalk::bench {

World world_of(const farm::Scene& scene) {
  const auto cells = [](farm::Coord value) {
    return static_cast<std::int32_t>(value / farm::kCell);
  };
  World world = *World::create(cells(scene.size.x), cells(scene.size.y));
  for (const farm::Statement& statement : scene.statements) {
    const auto* edit = farm::as<farm::Edit>(statement);
    if (edit == nullptr) continue;
    const CellRect box{cells(edit->box.x0), cells(edit->box.y0), cells(edit->box.x1),
                       cells(edit->box.y1)};
    edit->adds() ? world.block(box) : world.clear(box);
  }
  return world;
}

double length_of(std::span<const Point> path) {
  double sum = 0;
  for (std::size_t i = 1; i < path.size(); ++i)
    sum += distance(path[i - 1], path[i], Rounding::floor).to_double();
  return sum;
}

std::vector<CellRect> RealMap::building_sites(std::size_t count) const {
  const World world = make_world();
  farm::Random random(1);
  std::vector<CellRect> sites;
  while (sites.size() < count) {
    const Point middle = farm::to_point(random.point_in(scene.bounds(), farm::kCell));
    const std::int32_t x = middle.x.to_int(Rounding::floor);
    const std::int32_t y = middle.y.to_int(Rounding::floor);
    if (*is_path_valid(world, std::array{middle}, Fixed::from_ratio(3, 2, Rounding::floor)))
      sites.push_back({x - 2, y - 2, x + 2, y + 2});
  }
  return sites;
}

World RealMap::make_world() const { return world_of(scene); }

const RealMap* real_map(const std::string& name) {
  static std::map<std::string, RealMap> loaded;
  if (loaded.contains(name)) return &loaded[name];
  const char* folder =
      std::getenv("HULLWALK_MAPS");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  const std::filesystem::path file =
      std::filesystem::path(folder != nullptr ? folder : ".") / (name + ".map.scen");
  if (!std::filesystem::exists(file)) {
    fmt::print(stderr, "Skipped: {} is not there. Set HULLWALK_MAPS to its folder.\n",
               file.string());
    return nullptr;
  }
  RealMap& map = loaded[name];
  map.scene = std::move(farm::load_scenes(file).scenes.front());
  for (const farm::PathQuery* row : farm::every<farm::PathQuery>(map.scene))
    map.queries.push_back({farm::to_point(row->start), farm::to_point(row->goal)});
  return &map;
}

}  // namespace hullwalk::bench

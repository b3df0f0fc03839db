#include "scene/moving_ai.hpp"
#include "targets/round_trip.hpp"

namespace hullwalk::farm {

namespace {

TextLines small_patches(const std::filesystem::path& /*name*/) {
  return {"patches", "type patch\npatches 1\npatch 0\nheight 1\nwidth 2\nmap\n@.\n"};
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto file = parse_or_refuse(as_text(data, size), [](const TextLines& lines) {
    return parse_scenario(lines, small_map, small_patches);
  });
  if (!file) return 0;
  for (const Scene& scene : file->scenes) {
    require_round_trip(scene);
    for (const PathQuery* query : scene.queries()) {
      require(scene.bounds().holds(query->start) && scene.bounds().holds(query->goal),
              "a row lies on its map");
    }
  }
  return 0;
}

}  // namespace hullwalk::farm

#include "targets/round_trip.hpp"

namespace hullwalk::farm {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto file = parse_or_refuse(
      as_text(data, size), [](const TextLines& lines) { return parse_scenes(lines, small_map); });
  if (!file) return 0;
  for (const Scene& scene : file->scenes) require_round_trip(scene);
  return 0;
}

}  // namespace hullwalk::farm

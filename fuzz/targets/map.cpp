#include "scene/moving_ai.hpp"
#include "targets/round_trip.hpp"

namespace hullwalk::farm {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (const auto map = parse_or_refuse(as_text(data, size), parse_map)) require_round_trip(*map);
  return 0;
}

}  // namespace hullwalk::farm

// Sequences of calls to the library, with arguments in range and out of it. It reaches what no
// scene can ask for: the lesser queries, drawing, threads, refusals and damaged saves.

#include "targets/library/session.hpp"

namespace hullwalk::farm {

void fuzz_calls(std::string_view bytes) {
  constexpr int kMostCalls = 48;
  FuzzedDataProvider input(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  const auto side = [&] {
    constexpr int kLongest = 70;
    const int cells = input.ConsumeIntegralInRange(0, kLongest + 1);
    return cells > kLongest ? kMaxWorldSide + 1 : cells;
  };
  const int width = side();
  Result<World> world = World::create(width, side());
  if (!world) {
    require(world.error() == Error::bad_world_size, "a refusal names its cause");
    return;
  }
  Session session(input, *world);
  for (int calls = 0; calls < kMostCalls && input.remaining_bytes() > 0; ++calls) {
    input.PickValueInArray({edit_world, edit_world, compare_queries, compare_drawings, replay_dump,
                            drain_queue, command_crowd, command_crowd, reload_crowd,
                            round_trip_number, reload_world})(session);
  }
}

}  // namespace hullwalk::farm

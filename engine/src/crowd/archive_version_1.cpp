// Reads saves of version 1. Units keep their ids, places, orders and spots. Those that were under
// way get new paths of their own, so the rest of the old mover's state is passed over.

#include "crowd/archive.hpp"

namespace hullwalk::detail {
namespace {

void skip(Decoder& decoder, int numbers) {
  for (; numbers > 0; --numbers) decoder.number(0, -kMaxMagnitude, kMaxMagnitude);
}

void skip_list(Decoder& decoder, int numbers_in_each) {
  for (std::int64_t left = decoder.count(); left > 0; --left) skip(decoder, numbers_in_each);
}

void read_old_unit(Decoder& decoder, Unit& unit) {
  Orders& orders = unit.orders;
  for (Point* point :
       {&unit.body.position, &unit.body.came_from, &orders.destination.goal, &unit.place.spot}) {
    for (Fixed* axis : {&point->x, &point->y})
      code_field(decoder, *axis, kMinCoordinate.raw(), kMaxCoordinate.raw());
  }
  code_field(decoder, unit.body.radius, 1, kMaxUnitRadius.raw());
  code_field(decoder, unit.body.speed, kMinSpeed.raw(), kMaxSpeed.raw());
  code_field(decoder, orders.activity, 0, 2);
  code_field(decoder, orders.state, 0, 3);
  code_field(decoder, orders.reason, 0, 3);
  for (std::uint32_t* count : {&unit.body.movement.index, &orders.number, &orders.formation})
    code_field(decoder, *count, 0, kMaxCount);
  // Its rank, its segment, its stalled ticks, and the next points of its path and its detour.
  skip(decoder, 5);
  code_field(decoder, unit.place.is_goal_unreachable, 0, 1);
  // Two flags, four timers and three lengths.
  skip(decoder, 9);
  skip_list(decoder, 2);
  skip_list(decoder, 2);
  // A request to yield, a velocity and two distances.
  skip(decoder, 16);

  orders.destination.corner = orders.destination.goal;
  orders.stream = orders.number;
  orders.mass = unit.body.mass;
  unit.corridor.needs_route = unit.is_under_way();
  // Idle units did not use to return to their spots.
  if (!unit.is_under_way()) unit.place.spot = unit.at();
}

void skip_old_group(Decoder& decoder) {
  // Its number, its members, what it is, its route, its march, its ranks and its segments.
  skip(decoder, 1);
  skip_list(decoder, 1);
  skip(decoder, 5);
  skip_list(decoder, 2);
  skip(decoder, 6);
  skip_list(decoder, 2);
  for (std::int64_t segments = decoder.count(); segments > 0; --segments) {
    skip(decoder, 3);
    skip_list(decoder, 1);
  }
}

}  // namespace

void read_version_1(Decoder& decoder, CrowdState& state) {
  code_field(decoder, state.rules.mode, 0, 1);
  code_field(decoder, state.rules.slip_after, 0, kMaxCount);
  code_field(decoder, state.rules.give_up_after, 0, kMaxCount);
  code_field(decoder, state.ticks, 0, kMaxMagnitude);
  code_field(decoder, state.orders, 0, kMaxCount);
  std::uint32_t number = 0;
  decoder.list(
      state.slots,
      [&](Slot& slot) {
        code_field(decoder, slot.generation, 0, kMaxCount);
        slot.index = static_cast<UnitIndex>(state.units.size());
        const UnitId id{number++, slot.generation};
        if (id.generation % 2 == 1) read_old_unit(decoder, state.units.emplace_back(Unit{id}));
      },
      kMaxUnits);
  decoder.list(state.free_slots, [&](UnitIndex& slot) { code_field(decoder, slot, 0, kMaxCount); });
  for (std::int64_t groups = decoder.count(); groups > 0; --groups) skip_old_group(decoder);
}

}  // namespace hullwalk::detail

// Units, their orders, and the ticks in which they move.

#include "scene/feature.hpp"
#include "scene/features/crowd_words.hpp"
#include "scene/named.hpp"

namespace hullwalk::farm {
namespace {

Statement read_crowd(Words& words) {
  const std::string mode = lower_case(words.next());
  if (mode != "steering" && mode != "bumping")
    words.complain("a crowd is steering or bumping, not " + in_quotes(mode));
  SetUpCrowd crowd{.is_bumping = mode == "bumping"};
  read_command_options(words, "a crowd takes slip", [&](const std::string& name, Words& value) {
    if (name == "slip") crowd.slip_after = read_count(value, name, 0, kMostTicks);
    return name == "slip";
  });
  return crowd;
}

bool read_unit_option(const std::string& name, Words& value, AddUnit& unit) {
  if (name == "radius") {
    unit.radius = read_unit_radius(value);
  } else if (name == "speed") {
    unit.speed = read_speed(value);
  } else if (name == "costs") {
    read_costs(value, unit.costs);
  } else if (name == "team") {
    unit.team = read_team(value);
  } else if (name == "mass") {
    unit.mass = static_cast<std::uint16_t>(read_count(value, name, 1, UINT16_MAX));
  } else if (name == "accel") {
    unit.acceleration = value.number(name, kLeastSpeed, kGreatestSpeed);
  } else if (name == "turn") {
    unit.turn_rate = value.number(name, kLeastSpeed, kGreatestSpeed);
  } else {
    return false;
  }
  return true;
}

Statement read_new_unit(Words& words) {
  AddUnit unit{read_unit(words), read_place(words)};
  read_command_options(
      words, "a unit takes radius, speed, costs, team, mass, accel and turn",
      [&](const std::string& name, Words& value) { return read_unit_option(name, value, unit); });
  return unit;
}

Vec read_facing(Words& value) {
  const Vec facing{value.number("the DX of facing=DX:DY", -kLargestSide, kLargestSide),
                   value.number("the DY of facing=DX:DY", -kLargestSide, kLargestSide)};
  if (facing == Vec{}) value.complain("facing must be a direction, not 0:0");
  return facing;
}

bool read_order_option(const std::string& name, Words& value, MoveUnits& order) {
  if (name == "formation") {
    const auto shape = named<MoveUnits::Shape>(kFormationWords, lower_case(value.next()));
    if (!shape) value.complain("formation must be loose, line, column or box");
    order.shape = shape.value_or(order.shape);
  } else if (name == "to") {
    order.to = read_place(value);
  } else if (name == "range") {
    order.range = value.number(name, 0, kLargestSide);
  } else if (name == "facing") {
    order.facing = read_facing(value);
  } else if (name == "queue") {
    const auto queue = named<MoveUnits::Queue>(kQueueWords, lower_case(value.next()));
    if (!queue) value.complain("queue must be off, on or patrol");
    order.queue = queue.value_or(order.queue);
  } else {
    return false;
  }
  return true;
}

Statement read_order(Words& words) {
  MoveUnits order{read_units(words), read_place(words)};
  read_command_options(
      words, "an order takes formation, to, range, facing and queue",
      [&](const std::string& name, Words& value) { return read_order_option(name, value, order); });
  return order;
}

Statement read_meeting(Words& words) {
  return without_options(words, MeetTransport{read_units(words), read_unit(words)});
}

template <StopUnits::Task kTask>
Statement read_stop(Words& words) {
  return without_options(words, StopUnits{read_units(words), kTask});
}

Statement read_removal(Words& words) {
  return without_options(words, RemoveUnits{read_units(words)});
}

Statement read_tick(Words& words) {
  return Tick{read_count(words, "the number of ticks", 1, kMostTicks)};
}

}  // namespace

Feature crowd_feature() {
  using Task = StopUnits::Task;
  return {
      .keywords = {{"crowd", read_crowd},
                   {"unit", read_new_unit},
                   {"order", read_order},
                   {"meet", read_meeting},
                   {"stop", read_stop<Task::idle>},
                   {"work", read_stop<Task::work>},
                   {"fight", read_stop<Task::fight>},
                   {"remove", read_removal},
                   {"tick", read_tick},
                   {"settle", [](Words& /*words*/) -> Statement { return kSettle; }}},
      .is_otherwise_used_by = [](const Statement& statement,
                                 const Position&) { return is_for_a_crowd(statement); },
      .strip_other_uses = [](Scene& scene) { std::erase_if(scene.statements, is_for_a_crowd); }};
}

}  // namespace hullwalk::farm

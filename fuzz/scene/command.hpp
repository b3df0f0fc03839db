// The statements of a crowd: the commands that a scene gives it, and the ticks that it then plays.

#pragma once

#include <optional>
#include <span>
#include <variant>

#include "scene/costs.hpp"
#include "scene/geometry.hpp"

namespace hullwalk::farm {

inline constexpr std::uint32_t kHighestUnit = 99'999;
inline constexpr Coord kLargestUnitRadius = 8 * kCell;
inline constexpr Coord kLeastSpeed = kCell / 256;
inline constexpr Coord kGreatestSpeed = 4 * kCell;
inline constexpr std::uint32_t kMostTicks = 200'000;

/// The numbers of some units, in rising order.
using UnitList = std::vector<std::uint32_t>;

/// `crowd`
struct SetUpCrowd {
  bool is_bumping = false;
  std::uint32_t slip_after = 200;
  friend bool operator==(const SetUpCrowd&, const SetUpCrowd&) = default;
};

/// `unit`
struct AddUnit {
  std::uint32_t number = 0;
  Vec at{};
  Coord radius = kCell * 2 / 5;
  Coord speed = kCell / 8;
  Costs costs = Costs::on_foot();
  std::uint16_t team = 0;
  std::uint16_t mass = 1;
  /// The most that its speed, and its heading in radians, change on a tick. Zero is no limit.
  Coord acceleration = 0;
  Coord turn_rate = 0;

  bool has_inertia() const { return acceleration != 0 || turn_rate != 0; }
  friend bool operator==(const AddUnit&, const AddUnit&) = default;
};

/// `order`
struct MoveUnits {
  enum class Shape : std::uint8_t { loose, line, column, box };
  enum class Queue : std::uint8_t { off, on, patrol };

  UnitList units{};
  Vec goal{};
  Shape shape = Shape::box;
  /// The goal is the rectangle from `goal` to here.
  std::optional<Vec> to{};
  Coord range = 0;
  std::optional<Vec> facing{};
  Queue queue = Queue::off;

  Box goal_box() const { return Box::around(goal, to.value_or(goal)); }
  /// The units spread round a rectangle or a range, in no formation.
  bool has_area() const { return range > 0 || to.value_or(goal) != goal; }
  /// It has none of the options of the trait `orders`.
  bool is_plain() const { return !to && range == 0 && !facing && queue == Queue::off; }
  friend bool operator==(const MoveUnits&, const MoveUnits&) = default;
};

/// `chase`
struct ChaseUnit {
  UnitList units{};
  std::uint32_t target = 0;
  Coord range = 0;
  friend bool operator==(const ChaseUnit&, const ChaseUnit&) = default;
};

/// `set`
struct ChangeUnits {
  UnitList units{};
  std::optional<Coord> speed{};
  std::optional<Coord> radius{};
  std::optional<Costs> costs{};
  std::optional<std::uint16_t> team{};
  std::optional<Vec> at{};

  bool is_empty() const { return !speed && !radius && !costs && !team && !at; }
  void apply_to(AddUnit& unit) const;
  friend bool operator==(const ChangeUnits&, const ChangeUnits&) = default;
};

/// `meet`
struct MeetTransport {
  UnitList units{};
  std::uint32_t transport = 0;
  friend bool operator==(const MeetTransport&, const MeetTransport&) = default;
};

/// `stop`, `work`, `fight` and `hold`
struct StopUnits {
  enum class Task : std::uint8_t { idle, work, fight, hold };

  UnitList units{};
  Task task = Task::idle;
  friend bool operator==(const StopUnits&, const StopUnits&) = default;
};

/// `remove`
struct RemoveUnits {
  UnitList units{};
  friend bool operator==(const RemoveUnits&, const RemoveUnits&) = default;
};

using Command = std::variant<SetUpCrowd, AddUnit, MoveUnits, MeetTransport, StopUnits, RemoveUnits,
                             ChaseUnit, ChangeUnits>;

/// The units that the command is given to; null for `crowd` and `unit`.
UnitList* unit_list_of(Command& command);
std::span<const std::uint32_t> units_told(const Command& command);
/// Where a unit is put, or an order's goal; null if the command names no place.
Vec* place_of(Command& command);

/// `tick N`, or with no count, `settle`.
struct Tick {
  std::optional<std::uint32_t> count{};

  bool settles() const { return !count; }
  friend bool operator==(const Tick&, const Tick&) = default;
};

inline constexpr Tick kSettle{};

/// How long `settle` waits: many times the way across the world.
std::uint32_t ticks_to_settle(Vec size, Coord slowest_speed);

}  // namespace hullwalk::farm

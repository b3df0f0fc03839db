// Crowds: units that take orders and move through a world tick by tick.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "hullwalk/flow.hpp"
#include "hullwalk/jobs.hpp"
#include "hullwalk/walk.hpp"

namespace hullwalk {

/// The most units that one crowd can hold.
inline constexpr std::size_t kMaxUnits = 100'000;
/// The lowest speed that a unit may have, in cells per tick.
inline constexpr Fixed kMinSpeed = Fixed::from_ratio(1, 256, Rounding::floor);
/// The highest speed that a unit may have, in cells per tick.
inline constexpr Fixed kMaxSpeed = Fixed::from_int(4);
/// The largest radius that a unit of a crowd may have, in cells.
inline constexpr Fixed kMaxUnitRadius = Fixed::from_int(8);

/// A handle to a unit of a crowd. It goes stale when the unit is removed, and calls then refuse it
/// with Error::stale_id. A default id is never valid. Treat the fields as opaque.
struct UnitId {
  std::uint32_t slot = 0;
  std::uint32_t generation = 0;

  friend constexpr bool operator==(UnitId, UnitId) = default;
};

/// Describes a new unit for Crowd::add_unit().
struct UnitOptions {
  /// The centre of the unit, in cells.
  Point position{};
  /// Half the side of the unit's square, in cells: above 0 and at most kMaxUnitRadius. The default
  /// is 0.4.
  Fixed radius = Fixed::from_ratio(2, 5, Rounding::floor);
  /// The top speed in cells per tick, from kMinSpeed to kMaxSpeed. The default is 1/8.
  Fixed speed = Fixed::from_ratio(1, 8, Rounding::floor);
  /// The terrain that the unit can cross. The default is land.
  ClassId movement{};
  /// Units of different teams never give way to each other, and never slip through each other.
  std::uint16_t team = 0;
  /// Among friends, the lighter unit gives way to the heavier.
  std::uint16_t mass = 1;
  /// The most that its speed changes on a tick, up to 4 cells per tick. Zero is no limit. A unit
  /// that runs into something still stops at once.
  Fixed acceleration{};
  /// The most that it turns on a tick, up to 4 radians. Zero is no limit.
  Fixed turn_rate{};
};

/// For Crowd::change_unit(). What is not set stays as it is. See UnitOptions.
struct UnitChange {
  std::optional<Point> position{};
  std::optional<Fixed> radius{};
  std::optional<Fixed> speed{};
  std::optional<ClassId> movement{};
  std::optional<std::uint16_t> team{};
  std::optional<std::uint16_t> mass{};
  std::optional<Fixed> acceleration{};
  std::optional<Fixed> turn_rate{};
};

/// How the units of one order travel.
enum class Formation : std::uint8_t {
  loose,   ///< No formation. The units share a route, and move at their own speeds.
  line,    ///< About six times as wide as it is deep.
  column,  ///< About six times as deep as it is wide.
  box,     ///< About as wide as it is deep.
};

/// When a unit carries out an order.
enum class Queueing : std::uint8_t {
  replace,  ///< At once, in place of all its other orders.
  append,   ///< After those that it has.
  patrol,   ///< After those that it has, and then again whenever the others are done.
};

/// Where units are to go, and how.
struct MoveOrder {
  Point goal{};
  Formation formation = Formation::box;
  /// As in a Query: a unit has arrived once its centre is within `range` of the goal, or of the
  /// rectangle from there to `goal_corner`. The units spread round it, in no formation.
  std::optional<Point> goal_corner{};
  Fixed range{};
  /// The direction in which the formation and its units face at the goal, at any length. By default
  /// they face the way that they came.
  std::optional<Point> facing{};
  Queueing queueing = Queueing::replace;
};

/// What a stopped unit is doing. A unit that is not idle is called busy: it never gives way, and
/// other units detour round it however far that is.
enum class Activity : std::uint8_t {
  idle,  ///< The unit steps aside when a friend needs to pass, and then returns.
  working,
  fighting,
  holding,  ///< The unit holds its position.
};

/// How far a unit has got with its order.
enum class UnitState : std::uint8_t {
  arrived,  ///< It is at or beside its spot, has been stopped, or has never had an order.
  moving,   ///< It is under way.
  waiting,  ///< It is under way, but did not move on the last tick.
  gave_up,  ///< It has stopped short of its goal. UnitStatus::reason says why.
};

/// Why a unit is in the state `gave_up`.
enum class GiveUpReason : std::uint8_t {
  none,         ///< The unit has not given up.
  unreachable,  ///< No path leads to the goal, and the unit has gone as close as it can.
  hemmed_in,    ///< Other units blocked it for CrowdRules::give_up_after ticks.
  no_room,      ///< The unit fits nowhere in the world.
};

/// Returns a name for logs, such as "gave-up". The text is never freed.
std::string_view to_string(UnitState state);
/// Returns a name for logs, such as "hemmed-in". The text is never freed.
std::string_view to_string(GiveUpReason reason);

/// A snapshot of one unit, from Crowd::status().
struct UnitStatus {
  /// The centre of the unit, in cells.
  Point position{};
  /// Where the unit is going to stand. The units of a group get different spots round their goal.
  Point spot{};
  /// Whether the unit is under way, has arrived or has given up.
  UnitState state = UnitState::arrived;
  /// Why the unit gave up, if it did.
  GiveUpReason reason = GiveUpReason::none;
  /// A number that the members of one formation share, or zero if the unit is in none.
  std::uint32_t formation = 0;
  /// True while the unit passes through others to get out of a jam. See CrowdRules::slip_after.
  bool is_slipping = false;
  /// The unit's step on the last tick, in cells.
  Point velocity{};
  /// The direction in which it faces, about one cell long.
  Point facing{};
};

/// A unit has ended its last order, or has come within range of the unit that it chases.
struct CrowdEvent {
  UnitId unit{};
  /// `arrived` or `gave_up`.
  UnitState state = UnitState::arrived;
  GiveUpReason reason = GiveUpReason::none;
};

/// What a unit does when it meets another.
enum class CrowdMode : std::uint8_t {
  /// It steers round the other unit, or slides past it.
  steering,
  /// It stops, and then plans a detour round the other unit, as in Age of Empires II.
  bumping,
};

/// A search budget that grows with the number of units.
inline constexpr std::uint32_t kAutomaticSearchBudget = UINT32_MAX;

/// The settings that affect how units move. They are saved with the crowd, and all players of a
/// lockstep game must use the same ones.
struct CrowdRules {
  /// How units avoid each other.
  CrowdMode mode = CrowdMode::steering;
  /// After this many ticks without progress a unit slips: it passes through its friends, but not
  /// busy ones, until it is free. Zero turns slipping off.
  std::uint32_t slip_after = 200;
  /// After this many ticks without progress a unit gives up. Zero lets it try for ever.
  std::uint32_t give_up_after = 1000;
  /// Once a tick has spent this much on searches, as counted in CrowdStats::search_work, units that
  /// need another wait for a later tick. Zero is no limit.
  std::uint32_t search_budget = kAutomaticSearchBudget;
};

/// The threads and memory that a crowd may use. No result depends on these, so they may differ
/// between the players of a lockstep game.
struct CrowdResources {
  /// How a tick is spread over threads. The default is the calling thread alone.
  Parallelism parallelism{};
  /// The size in bytes to which the cache of flow fields is trimmed before each tick.
  std::size_t flow_cache_bytes = kDefaultFlowCacheBytes;
  /// Called if a route fails the engine's self-check. The units on that route then give up.
  std::function<void(const SelfCheckFailure&)> on_failure{};
};

/// Counters for profiling, from Crowd::stats().
struct CrowdStats {
  /// The number of units that are moving or waiting now.
  std::size_t under_way = 0;
  /// The number of long-range routes planned since the crowd was created or loaded.
  std::uint64_t routes_planned = 0;
  /// How often a unit has begun to slip since the crowd was created or loaded.
  std::uint64_t slips = 0;
  /// The state of the cache of flow fields.
  FlowStats flow{};
  /// The steps that the last tick spent on routes, detours and flow fields. A field counts when a
  /// group first needs it, and again after an edit, even if it was in the cache.
  std::uint64_t search_work = 0;
};

/// Moves units through a world, tick by tick, in formations and round each other. The same calls on
/// the same world give the same result on every machine.
///
/// The units are not obstacles to path queries or to other crowds. Use a crowd from one thread at a
/// time.
class Crowd {
 public:
  /// Creates an empty crowd. The world must outlive the crowd and must not be moved. You may edit
  /// it between ticks, and units whose way is cut then replan.
  explicit Crowd(const World& world, const CrowdRules& rules = {},
                 const CrowdResources& resources = {});
  /// A crowd that has been moved from may only be destroyed or assigned to.
  Crowd(Crowd&& other) noexcept;
  Crowd& operator=(Crowd&& other) noexcept;
  ~Crowd();

  /// Adds a unit at rest. If it overlaps an obstacle, the next tick moves it to the nearest place
  /// where it fits.
  /// Errors: `coordinate_out_of_range`, `unit_radius_out_of_range`, `speed_out_of_range`,
  /// `turn_out_of_range`, `too_many_units`, and `stale_id` for an unknown class.
  Result<UnitId> add_unit(const UnitOptions& options);
  /// Removes a unit. Errors: `stale_id`.
  Error remove_unit(UnitId unit);
  /// Changes a unit in place. It keeps its id and its orders. Errors: those of add_unit(), and
  /// `stale_id`.
  Error change_unit(UnitId unit, const UnitChange& change);

  /// Sends units to a goal as a group, and replaces their earlier orders and activities. The route
  /// is planned during this call. If the goal is unreachable, the units go as close as they can.
  /// Errors: `stale_id` if any id is stale, and `coordinate_out_of_range`.
  /// To give units the order that they already have changes nothing.
  Error order(std::span<const UnitId> units, Point goal, Formation formation = Formation::box);
  /// The same with every option. Errors: also `range_out_of_range`.
  Error give_order(std::span<const UnitId> units, const MoveOrder& order);
  /// Sends units to within `range` of another unit, from side to side, and keeps them there as it
  /// moves. They surround it if it stands still, and stop if it is removed.
  /// Errors: `stale_id`, `range_out_of_range`, `chases_itself`.
  Error chase(std::span<const UnitId> units, UnitId target, Fixed range = {});
  /// Sends passengers and their transport to meet at a kLanding cell, which is chosen for the first
  /// passenger. If no landing suits both, they all give up as `unreachable`.
  /// Errors: `stale_id`.
  Error order_meeting(std::span<const UnitId> passengers, UnitId transport);
  /// Stops units where they stand, and sets what they are doing there. Errors: `stale_id`.
  Error stop(std::span<const UnitId> units, Activity activity = Activity::idle);

  /// Advances the simulation by one tick. The world must not be edited during the call.
  void tick();

  /// Returns where a unit is and what it is doing. Errors: `stale_id`.
  Result<UnitStatus> status(UnitId id) const;
  /// Returns what has happened on the last tick, and in the calls between it and the tick before.
  /// Events are not saved. They are valid until the next tick.
  std::span<const CrowdEvent> events() const;
  /// Calls `visit` for each unit whose body touches the rectangle, by rising slot. The visitor must
  /// not change the crowd.
  void for_each_unit_in(const Rect& area, const std::function<void(UnitId)>& visit) const;
  /// Returns the path that a unit or its group is following. It is empty if the unit is at rest or
  /// the id is stale. The points are valid until the next call that changes the crowd.
  std::span<const Point> route_of(UnitId id) const;
  /// Draws the flow fields that units followed on the last tick, for a debug view. It calls `draw`
  /// with an arrow about one cell long at every `spacing`th cell on each axis.
  void draw_flow(std::int32_t spacing, const std::function<void(Point from, Point to)>& draw) const;

  /// The same for the one field that this unit followed, if it followed any.
  void draw_flow_of(UnitId id, std::int32_t spacing,
                    const std::function<void(Point from, Point to)>& draw) const;

  /// Returns the number of ticks so far, including those before a save.
  std::uint64_t ticks() const;
  /// Returns counters for profiling. It visits every unit.
  CrowdStats stats() const;

  /// Returns a hash of everything that save() keeps. Compare it between players to detect a desync.
  std::uint64_t hash() const;
  /// Serializes the crowd, without its world. The bytes are the same on every machine.
  std::vector<std::uint8_t> save() const;
  /// Restores a crowd from the bytes of save(). Its unit ids stay valid, and it plays on exactly as
  /// the saved one would have. The world must be as it was then, with its classes added in the same
  /// order, and must outlive the crowd.
  /// Errors: `damaged_save`, `newer_save`, `save_of_another_world`.
  static Result<Crowd> load(const World& world, std::span<const std::uint8_t> saved,
                            const CrowdResources& resources = {});

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace hullwalk

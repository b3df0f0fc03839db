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

inline constexpr std::size_t kMaxUnits = 100'000;
/// In cells a tick.
inline constexpr Fixed kMinSpeed = Fixed::from_ratio(1, 256, Rounding::floor);
inline constexpr Fixed kMaxSpeed = Fixed::from_int(4);
inline constexpr Fixed kMaxUnitRadius = Fixed::from_int(8);

/// Names a unit until it is removed. A default id is never valid.
struct UnitId {
  std::uint32_t slot = 0;
  std::uint32_t generation = 0;

  friend constexpr bool operator==(UnitId, UnitId) = default;
};

struct UnitOptions {
  Point position{};
  Fixed radius = Fixed::from_ratio(2, 5, Rounding::floor);
  Fixed speed = Fixed::from_ratio(1, 8, Rounding::floor);
  ClassId movement{};
};

/// Members of one formation may overlap. A loose group is none: it only shares a flow.
enum class Formation : std::uint8_t { loose, line, column, box };

/// A unit that is working or fighting never gives way, and others go far round it.
enum class Activity : std::uint8_t { idle, working, fighting };

/// A unit that has had no order counts as arrived.
enum class UnitState : std::uint8_t { arrived, moving, waiting, gave_up };

enum class GiveUpReason : std::uint8_t {
  none,
  /// It has gone as close as it can.
  unreachable,
  /// Other units kept it from getting any further.
  hemmed_in,
  /// It fits nowhere in the world.
  no_room,
};

std::string_view to_string(UnitState state);
std::string_view to_string(GiveUpReason reason);

struct UnitStatus {
  Point position{};
  /// Its place round the goal.
  Point spot{};
  UnitState state = UnitState::arrived;
  GiveUpReason reason = GiveUpReason::none;
  /// The same for the members of one formation; zero for none.
  std::uint32_t formation = 0;
  /// It has been hemmed in for too long, and passes through those in its way.
  bool is_slipping = false;
};

enum class CrowdMode : std::uint8_t {
  /// Units steer round each other and slide past.
  steering,
  /// A unit that bumps into another stops, and finds a way round by the edge walk.
  bumping,
};

struct CrowdRules {
  CrowdMode mode = CrowdMode::steering;
  /// Ticks without progress after which a unit slips past all but busy units. Zero for never.
  std::uint32_t slip_after = 200;
  /// And after which it gives up. Zero for never.
  std::uint32_t give_up_after = 1000;
};

/// No result depends on these.
struct CrowdResources {
  Parallelism parallelism{};
  std::size_t flow_cache_bytes = kDefaultFlowCacheBytes;
  /// For a route that fails its self-check. Its units then give up.
  std::function<void(const SelfCheckFailure&)> on_failure{};
};

struct CrowdStats {
  /// Units that are moving or waiting.
  std::size_t under_way = 0;
  // Since the crowd was made or loaded.
  std::uint64_t routes_planned = 0;
  std::uint64_t slips = 0;
  FlowStats flow{};
};

/// Units that move through a world, tick by tick. They are no obstacles to other queries.
class Crowd {
 public:
  /// The world must outlive the crowd, and may be edited between ticks.
  explicit Crowd(const World& world, const CrowdRules& rules = {},
                 const CrowdResources& resources = {});
  Crowd(Crowd&& other) noexcept;
  Crowd& operator=(Crowd&& other) noexcept;
  ~Crowd();

  /// One that does not fit where it is put is moved out on the next tick.
  Result<UnitId> add_unit(const UnitOptions& options);
  Error remove_unit(UnitId unit);

  /// Takes the place of their earlier orders and activities.
  Error order(std::span<const UnitId> units, Point goal, Formation formation = Formation::box);
  /// Sends them to the landing place that suits the first passenger and the transport. If there is
  /// none, they give up.
  Error order_meeting(std::span<const UnitId> passengers, UnitId transport);
  /// Ends their orders where they stand.
  Error stop(std::span<const UnitId> units, Activity activity = Activity::idle);

  void tick();

  Result<UnitStatus> status(UnitId id) const;
  /// Its own path or its group's; empty at rest. Valid until the crowd next changes.
  std::span<const Point> route_of(UnitId id) const;
  /// The flow fields that units followed on the last tick, at every `spacing`th place.
  void draw_flow(std::int32_t spacing, const std::function<void(Point from, Point to)>& draw) const;

  std::uint64_t ticks() const;
  CrowdStats stats() const;

  /// Of all that save() keeps.
  std::uint64_t hash() const;
  /// The crowd without its world.
  std::vector<std::uint8_t> save() const;
  /// The world must be as it was then, with its classes added in the same order.
  static Result<Crowd> load(const World& world, std::span<const std::uint8_t> saved,
                            const CrowdResources& resources = {});

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace hullwalk

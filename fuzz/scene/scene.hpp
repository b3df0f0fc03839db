#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace hullwalk::farm {

/// A count of 1/65536 cell. The farm keeps plain integers of its own, so that no fault in the
/// engine's geometry can reach the oracles.
using Coord = std::int64_t;

inline constexpr Coord kCell = 65536;
inline constexpr Coord kLowestCoord = -4096 * kCell;
inline constexpr Coord kHighestCoord = 8192 * kCell;
inline constexpr Coord kLargestRadius = 64 * kCell;
inline constexpr Coord kLargestSide = 4096 * kCell;

constexpr Coord round_down(Coord value, Coord step) { return value - (value % step + step) % step; }
constexpr Coord round_up(Coord value, Coord step) { return -round_down(-value, step); }
constexpr double in_cells(Coord value) { return static_cast<double>(value) / kCell; }

struct Vec {
  Coord x = 0;
  Coord y = 0;
  friend constexpr auto operator<=>(Vec, Vec) = default;
  friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
};

constexpr Vec centre_of_cell(Vec point) {
  return {round_down(point.x, kCell) + kCell / 2, round_down(point.y, kCell) + kCell / 2};
}

struct Box {
  Coord x0 = 0;
  Coord y0 = 0;
  Coord x1 = 0;
  Coord y1 = 0;
  friend constexpr auto operator<=>(const Box&, const Box&) = default;

  static constexpr Box around(Vec a, Vec b) {
    return {a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.x < b.x ? b.x : a.x,
            a.y < b.y ? b.y : a.y};
  }
  constexpr Vec low() const { return {x0, y0}; }
  constexpr Vec high() const { return {x1, y1}; }
  constexpr bool is_empty() const { return x0 >= x1 || y0 >= y1; }
  constexpr bool is_whole_cells() const { return (x0 | y0 | x1 | y1) % kCell == 0; }
  constexpr Box grown(Coord by) const { return {x0 - by, y0 - by, x1 + by, y1 + by}; }
  constexpr Box moved(Vec by) const { return {x0 + by.x, y0 + by.y, x1 + by.x, y1 + by.y}; }
  constexpr Box covering_cells() const {
    return {round_down(x0, kCell), round_down(y0, kCell), round_up(x1, kCell), round_up(y1, kCell)};
  }
  constexpr Box clipped(const Box& to) const {
    return {x0 > to.x0 ? x0 : to.x0, y0 > to.y0 ? y0 : to.y0, x1 < to.x1 ? x1 : to.x1,
            y1 < to.y1 ? y1 : to.y1};
  }
  constexpr Box including(Vec p) const {
    return {x0 < p.x ? x0 : p.x, y0 < p.y ? y0 : p.y, x1 > p.x ? x1 : p.x, y1 > p.y ? y1 : p.y};
  }
  /// Sides included.
  constexpr bool holds(Vec p) const { return x0 <= p.x && p.x <= x1 && y0 <= p.y && p.y <= y1; }
  constexpr bool touches(const Box& o) const {
    return x0 <= o.x1 && o.x0 <= x1 && y0 <= o.y1 && o.y0 <= y1;
  }
  constexpr Vec closest_to(Vec p) const {
    const Box at = clipped({p.x, p.y, p.x, p.y});
    return {at.x0 < x1 ? at.x0 : x1, at.y0 < y1 ? at.y0 : y1};
  }
};

inline constexpr Box kCoordinateLimits{kLowestCoord, kLowestCoord, kHighestCoord, kHighestCoord};

/// The first three are what a query can truly come to; the last three are a subject's breakdowns.
enum class Reply : std::uint8_t {
  reached,
  nearest,
  blocked,
  none,
  out_of_area,
  out_of_work,
  ticked,
  error,
  crash,
  hang,
  garbage,
};

std::string_view name_of(Reply reply);

inline constexpr std::uint8_t kLandKind = 0;
inline constexpr std::uint8_t kWaterKind = 1;
inline constexpr std::uint8_t kLandingKind = 2;

/// "land", "water", "landing", or the number.
std::string name_of_terrain(std::uint8_t kind);

/// What a cell of each kind of terrain costs a unit. Zero shuts it out.
class Costs {
 public:
  static Costs on_foot() { return Costs(kLandKind); }
  static Costs afloat() { return Costs(kWaterKind); }

  std::uint8_t of(std::uint8_t kind) const;
  void set(std::uint8_t kind, std::uint8_t cost);
  /// Each kind with its cost.
  std::map<std::uint8_t, std::uint8_t> passable() const;
  /// Where it differs from a unit on foot, or afloat if it began as that.
  const std::map<std::uint8_t, std::uint8_t>& changes() const { return changes_; }
  /// Wherever it may go, it costs 1.
  bool is_flat() const;

  friend auto operator<=>(const Costs&, const Costs&) = default;

 private:
  explicit Costs(std::uint8_t home) : home_(home) {}
  std::uint8_t usual(std::uint8_t kind) const {
    return kind == home_ || kind == kLandingKind ? 1 : 0;
  }

  std::uint8_t home_;
  std::map<std::uint8_t, std::uint8_t> changes_;
};

struct Edit {
  enum class Kind : std::uint8_t { block, clear, rect, unrect, terrain };

  Kind kind = Kind::block;
  Box box{};
  /// The kind that `terrain` paints.
  std::uint8_t terrain = kLandKind;

  bool is_cells() const { return kind != Kind::rect && kind != Kind::unrect; }
  bool removes() const { return kind == Kind::clear || kind == Kind::unrect; }
  bool adds() const { return kind == Kind::block || kind == Kind::rect; }
  friend bool operator==(const Edit&, const Edit&) = default;
};

/// A length in cells that holds to the digits given.
struct Figure {
  double value = 0;
  int decimals = 0;

  double margin() const;
  friend bool operator==(const Figure&, const Figure&) = default;
};

/// The most steps that one subject may count for a query.
struct WorkBound {
  std::string subject;
  std::uint64_t steps = 0;

  friend bool operator==(const WorkBound&, const WorkBound&) = default;
};

/// What the author of a scene says the answer is.
struct Expectations {
  std::optional<Reply> status{};
  std::optional<Figure> shortest{};
  std::optional<Figure> octile{};
  std::optional<Figure> gap{};
  std::optional<WorkBound> work{};
  friend bool operator==(const Expectations&, const Expectations&) = default;
};

/// The transport that waits at the goal of a `ferry=` query.
struct FerryTransport {
  Coord radius = 0;
  Costs costs = Costs::afloat();

  friend bool operator==(const FerryTransport&, const FerryTransport&) = default;
};

inline constexpr std::uint32_t kMostTicks = 200'000;
inline constexpr std::uint32_t kUntilSettled = kMostTicks + 1;

/// How long `settle` waits: many times the way across the world.
std::uint32_t ticks_to_settle(Vec size, Coord slowest_speed);

/// A statement that a subject answers: `path`, or else `tick` or `settle`.
struct PathQuery {
  Vec start{};
  Vec goal{};
  Coord radius = 0;
  std::optional<Vec> from{};
  std::optional<Coord> margin{};
  std::optional<std::uint64_t> budget{};
  Expectations expected{};
  Costs costs = Costs::on_foot();
  /// The goal is within `range` of the rectangle from `goal` to here.
  std::optional<Vec> to{};
  Coord range = 0;
  std::optional<bool> smooth{};
  std::optional<FerryTransport> ferry{};
  /// If this is set, the crowd is to play that long, and all the above is unused.
  std::uint32_t ticks = 0;

  Box goal_box() const { return Box::around(goal, to.value_or(goal)); }
  bool has_point_goal() const { return !to && range == 0 && !ferry; }
  /// The squared distance from a point to the goal; zero within range.
  Coord shortfall(Vec point) const;

  bool has_limits() const { return margin || budget; }
  friend bool operator==(const PathQuery&, const PathQuery&) = default;
};

inline constexpr std::uint32_t kHighestUnit = 99'999;
inline constexpr Coord kLargestUnitRadius = 8 * kCell;
inline constexpr Coord kLeastSpeed = kCell / 256;
inline constexpr Coord kGreatestSpeed = 4 * kCell;

/// What a scene tells its crowd. Fields that its kind has no use for keep their defaults.
struct Command {
  enum class Kind : std::uint8_t { crowd, unit, order, meet, stop, work, fight, remove };
  enum class Shape : std::uint8_t { loose, line, column, box };

  Kind kind = Kind::crowd;
  /// In rising order.
  std::vector<std::uint32_t> units{};
  /// Where a unit is put, or an order's goal.
  Vec at{};
  Shape shape = Shape::box;
  Coord radius = kCell * 2 / 5;
  Coord speed = kCell / 8;
  Costs costs = Costs::on_foot();
  std::uint32_t transport = 0;
  bool is_bumping = false;
  std::uint32_t slip_after = 200;

  bool has_place() const { return kind == Kind::unit || kind == Kind::order; }
  friend bool operator==(const Command&, const Command&) = default;
};

using Statement = std::variant<Edit, PathQuery, Command>;

struct Scene {
  /// The size of the world, in whole cells times kCell.
  Vec size{kCell, kCell};
  std::vector<Statement> statements{};

  Box bounds() const { return {0, 0, size.x, size.y}; }
  void add(Edit::Kind kind, const Box& box) { statements.emplace_back(Edit{kind, box}); }
  std::vector<const PathQuery*> queries() const;
  bool has_crowd() const;
  /// The number of `block`, `rect` and `terrain` statements.
  std::size_t obstacle_count() const;
  friend bool operator==(const Scene&, const Scene&) = default;
};

}  // namespace hullwalk::farm

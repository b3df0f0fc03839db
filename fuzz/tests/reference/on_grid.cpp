#include <algorithm>
#include <limits>
#include <queue>

#include "tests/reference/reference_world.hpp"

namespace hullwalk::farm {
namespace {

class ReferenceGrid {
 public:
  ReferenceGrid(const ReferenceWorld& world, const PathQuery& query)
      : world_(world),
        traits_(world.traits),
        query_(query),
        size_(whole_cells(world.terrain.bounds().high())),
        start_(whole_cells(query.start)),
        goal_(whole_cells(query.goal)),
        cells_(static_cast<std::size_t>(size_.x * size_.y)) {}

  PathReply answer() {
    if (cost_at(start_) == 0 && !traits_.start_in_wall) return {PathStatus::blocked};
    if (start_ == goal_ && world_.has("fears-its-start")) return {PathStatus::none};
    search();
    if (is_inside(goal_) && at(goal_).is_done) return {PathStatus::reached, path_to(goal_)};
    if (!traits_.nearest && !traits_.partial) return {PathStatus::none};
    const auto is_closer = [&](Vec a, Vec b) { return gap_of(a) < gap_of(b); };
    const Vec end = traits_.partial || world_.has("ends-anywhere")
                        ? done_.back()
                        : *std::min_element(done_.begin(), done_.end(), is_closer);
    Polyline path = path_to(end);
    if (world_.has("partial-ends-on-goal")) path.push_back(query_.goal);
    return {PathStatus::nearest, path};
  }

 private:
  struct Cell {
    int cost = -1;
    double spent = std::numeric_limits<double>::infinity();
    Vec before{};
    bool is_done = false;
  };

  static Vec whole_cells(Vec point) { return {point.x / kCell, point.y / kCell}; }
  static Vec middle(Vec cell) {
    return {(2 * cell.x + 1) * kCell / 2, (2 * cell.y + 1) * kCell / 2};
  }
  bool is_inside(Vec cell) const { return Box{0, 0, size_.x - 1, size_.y - 1}.holds(cell); }
  Cell& at(Vec cell) { return cells_[static_cast<std::size_t>(cell.y * size_.x + cell.x)]; }

  int cost_at(Vec cell) {
    if (!is_inside(cell)) return 0;
    int& cost = at(cell).cost;
    if (cost < 0)
      cost = world_.terrain.is_blocked(middle(cell))
                 ? 0
                 : query_.costs.of(world_.terrain.kind_at(middle(cell)));
    return cost;
  }

  bool has_hex_rows() const {
    return traits_.moves == Moves::hex_odd_r || traits_.moves == Moves::hex_even_r;
  }

  /// Whether the cell's row lies to the right of its neighbours, or its column lower.
  bool is_shoved(Vec cell) const {
    const bool shoves_odd = traits_.moves == Moves::hex_odd_r || traits_.moves == Moves::hex_odd_q;
    return ((has_hex_rows() ? cell.y : cell.x) % 2 == 1) == shoves_odd;
  }

  Polyline steps_from(Vec cell) const {
    Polyline steps{{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const Coord side = is_shoved(cell) != world_.has("other-hex-layout") ? 1 : -1;
    if (traits_.moves == Moves::hex_axial) {
      const Coord slope = world_.has("other-hex-layout") ? 1 : -1;
      steps.insert(steps.end(), {{1, slope}, {-1, -slope}});
    } else if (is_hex(traits_.moves)) {
      for (const Coord other : {-1, 1})
        steps.push_back(has_hex_rows() ? Vec{side, other} : Vec{other, side});
    } else if (traits_.moves != Moves::four || world_.has("takes-diagonals")) {
      steps.insert(steps.end(), {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}});
    }
    if (world_.has("lacks-a-step")) steps.pop_back();
    return steps;
  }

  Coord gap_of(Vec cell) const {
    const Vec way = goal_ - cell;
    if (!is_hex(traits_.moves) || world_.has("straight-line-gap"))
      return way.x * way.x + way.y * way.y;
    if (traits_.moves == Moves::hex_axial)
      return (std::abs(way.x) + std::abs(way.y) + std::abs(way.x + way.y)) / 2;
    // In doubled coordinates, where a step along a line counts two.
    const Coord lines = std::abs(has_hex_rows() ? way.y : way.x);
    const Coord along = std::abs(2 * (has_hex_rows() ? way.x : way.y) + (is_shoved(goal_) ? 1 : 0) -
                                 (is_shoved(cell) ? 1 : 0));
    return lines + std::max<Coord>(along - lines, 0) / 2;
  }

  bool is_diagonal(Vec step) const { return !is_hex(traits_.moves) && step.x != 0 && step.y != 0; }

  bool may_take(Vec cell, Vec step) {
    const bool is_in_a_wall = cost_at(cell) == 0;
    if (is_in_a_wall && world_.has("stays-in-wall")) return false;
    if (cost_at(cell + step) == 0)
      return is_in_a_wall && is_inside(cell + step) && world_.has("tunnels-from-wall");
    if (!is_diagonal(step)) return true;
    const int free = (cost_at(cell + Vec{step.x, 0}) != 0 ? 1 : 0) +
                     (cost_at(cell + Vec{0, step.y}) != 0 ? 1 : 0);
    if (world_.has("cuts-more-corners")) return free + 1 >= 2 - static_cast<int>(traits_.corners);
    if (world_.has("cuts-fewer-corners")) return free - 1 >= 2 - static_cast<int>(traits_.corners);
    if (world_.has("looks-to-one-side")) return cost_at(cell + Vec{step.x, 0}) != 0;
    return free >= 2 - static_cast<int>(traits_.corners);
  }

  double cost_of(Vec cell, Vec step) {
    const double left = std::max(cost_at(cell), 1);
    const double entered = std::max(cost_at(cell + step), 1);
    const double diagonal =
        world_.has("longer-diagonal") ? traits_.diagonal + 0.1 : traits_.diagonal;
    const double length = is_diagonal(step) && !world_.has("diagonal-of-one") ? diagonal : 1;
    if (world_.has("ignores-costs")) return length;
    const auto price = static_cast<Price>(
        (static_cast<int>(traits_.price) + (world_.has("other-price") ? 1 : 0)) % 3);
    if (price == Price::mean) return length * (left + entered) / 2;
    return length * (price == Price::entered ? entered : left);
  }

  /// Weighted A* keeps within its weight of the optimum.
  double estimate(Vec cell) const {
    const auto steps =
        static_cast<double>(std::max(std::abs(cell.x - goal_.x), std::abs(cell.y - goal_.y)));
    double weight = traits_.moves_on_a_grid() ? traits_.optimal.value_or(CostBound{}).factor : 1;
    if (world_.has("overestimates")) weight *= 4;
    return weight * steps * std::min(traits_.diagonal, 1.0);
  }

  void search() {
    using Entry = std::pair<double, Vec>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    at(start_).spent = 0;
    const std::size_t most_cells = world_.has("gives-up-early") ? 30 : cells_.size();
    for (open.emplace(0, start_); !open.empty() && done_.size() < most_cells;) {
      const Vec cell = open.top().second;
      open.pop();
      if (std::exchange(at(cell).is_done, true)) continue;
      done_.push_back(cell);
      if (cell == goal_) return;
      for (const Vec step : steps_from(cell)) {
        if (!may_take(cell, step) || at(cell + step).is_done) continue;
        const double spent = at(cell).spent + cost_of(cell, step);
        if (spent >= at(cell + step).spent) continue;
        at(cell + step).spent = spent;
        at(cell + step).before = cell;
        open.emplace(spent + estimate(cell + step), cell + step);
      }
    }
  }

  /// On squares a run of equal steps is one leg.
  Polyline path_to(Vec cell) {
    Polyline path{middle(cell)};
    for (Vec last_step; cell != start_; cell = at(cell).before) {
      const Vec step = at(cell).before - cell;
      if (std::exchange(last_step, step) == step && !is_hex(traits_.moves)) path.pop_back();
      path.push_back(middle(at(cell).before));
    }
    std::reverse(path.begin(), path.end());
    if (world_.has("goes-back-once") && path.size() > 2)
      path.insert(path.begin(), {path[0], path[1]});
    return path;
  }

  const ReferenceWorld& world_;
  const Traits& traits_;
  const PathQuery& query_;
  Vec size_;
  Vec start_;
  Vec goal_;
  std::vector<Cell> cells_;
  Polyline done_;
};

}  // namespace

PathReply reference_on_grid(const ReferenceWorld& world, const PathQuery& query) {
  return ReferenceGrid(world, query).answer();
}

}  // namespace hullwalk::farm

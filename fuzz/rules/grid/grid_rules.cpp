// The rules of `moves=`: a unit steps from centre to centre, on squares or on hexes. A tolerance
// forgives only how far a point is from its centre, so no obstacle ever grows or shrinks here.

#include <algorithm>
#include <utility>
#include "rules/cell_search.hpp"
#include "rules/grid/lattice.hpp"

namespace hullwalk::farm {
namespace {

class GridRules final : public MovementRules {
 public:
  GridRules(Ground& ground, const Traits& traits)
      : ground_(ground), traits_(traits), lattice_(traits.moves, traits.diagonal) {}

  bool fits(const PathQuery& query, Coord /*growth*/) override {
    return ground_.cell_costs(query.costs).of(cell_at(query.start)) != 0;
  }

  std::optional<Collision> find_collision(const PathQuery& query, const Polyline& path,
                                          Coord growth) override {
    std::optional<Collision> gravest = find_collision_from_wall(query, path, growth);
    if (!path.empty() && ground_.cell_costs(query.costs).of(cell_at(path.front())) == 0)
      keep_gravest(gravest, Collision{Collision::Kind::through, path.front()});
    return gravest;
  }

  std::optional<Collision> find_collision_from_wall(const PathQuery& query, const Polyline& path,
                                                    Coord /*growth*/) override {
    const CellCosts costs = ground_.cell_costs(query.costs);
    for (const Vec point : path) {
      if (!costs.grid().holds(cell_at(point))) return Collision{Collision::Kind::outside, point};
      if (!Box::around(point, point).grown(traits_.tolerance).holds(centre_of_cell(point)))
        return Collision{Collision::Kind::off_centre, point};
    }
    std::optional<Collision> gravest;
    const std::optional<Collision> no_step = for_each_step(
        path, [&](Vec from, Vec to) { keep_gravest(gravest, stop_of(costs, from, to)); });
    return no_step ? no_step : gravest;
  }

  std::optional<ClosestReachable> closest_reachable(const PathQuery& query, Coord /*growth*/,
                                                    const std::optional<Box>& /*area*/) override {
    const Vec goal = cell_at(query.goal);
    const std::vector<Vec>& cells = zone_of(query);
    const auto closest = std::min_element(cells.begin(), cells.end(), [&](Vec a, Vec b) {
      return lattice_.squared_distance(a, goal) < lattice_.squared_distance(b, goal);
    });
    if (closest == cells.end()) return std::nullopt;
    return ClosestReachable{centre_of(*closest), centre_of(*closest)};
  }

  bool is_closest_free_point(const PathQuery& query, Vec end) override {
    const Vec goal = cell_at(query.goal);
    return lattice_.squared_distance(cell_at(end), goal) == 1 &&
           ground_.cell_costs(query.costs).of(goal) == 0;
  }

  Coord squared_gap(const PathQuery& query, Vec point) const override {
    return lattice_.squared_distance(cell_at(point), cell_at(query.goal)) * kCell * kCell;
  }

  OptimalPath shortest_path(const PathQuery& query, Coord growth, double at_most) override {
    PathQuery flat = query;
    for (const auto& entry : query.costs.passable()) flat.costs.set(entry.first, 1);
    return cheapest_path(flat, growth, at_most);
  }

  PathPrice price_of(const PathQuery& query, const Polyline& path) override {
    const CellCosts costs = ground_.cell_costs(query.costs);
    PathPrice price;
    for_each_step(path, [&](Vec from, Vec to) { price.cost += cost_of(costs, from, to); });
    return price;
  }

  OptimalPath cheapest_path(const PathQuery& query, Coord /*growth*/, double at_most) override {
    const CellCosts costs = ground_.cell_costs(query.costs);
    const Vec start = cell_at(query.start);
    const Vec goal = cell_at(query.goal);
    if (costs.of(start) == 0 && traits_.price != Price::entered && !query.costs.is_flat())
      return {.gave_up = "no rule says what a wall costs to leave"};
    CellGraph graph;
    graph.starts = {{start}};
    graph.steps_from = [&](Vec cell, std::vector<CellGraph::Step>& steps) {
      for_each_neighbour(costs, cell, [&](Vec to) {
        steps.push_back({to, cost_of(costs, cell, to)});
      });
    };
    graph.cost_to_finish = [&](Vec cell) {
      return cell == goal ? std::optional(0.0) : std::nullopt;
    };
    graph.estimate = [&](Vec cell) { return costs.cheapest() * lattice_.least_length(cell, goal); };
    OptimalPath best = search_cells(graph, at_most);
    std::transform(best.points.begin(), best.points.end(), best.points.begin(), centre_of);
    return best;
  }

  Symmetries symmetries() const override {
    return lattice_.symmetries(cell_at(ground_.terrain().bounds().high()));
  }

 private:
  /// What forbids the step between two neighbours, if anything.
  std::optional<Collision> stop_of(const CellCosts& costs, Vec from, Vec to) const {
    if (costs.of(to) == 0) return Collision{Collision::Kind::through, centre_of(to)};
    if (!lattice_.is_diagonal(from, to)) return std::nullopt;
    const int walls =
        (costs.of({from.x, to.y}) == 0 ? 1 : 0) + (costs.of({to.x, from.y}) == 0 ? 1 : 0);
    if (walls <= static_cast<int>(traits_.corners)) return std::nullopt;
    // Where no corner may be cut, a pinch is just two corners.
    const bool is_pinch = traits_.corners == Corners::one_free;
    return Collision{is_pinch ? Collision::Kind::pinch : Collision::Kind::corner,
                     point_along(centre_of(from), centre_of(to), 0.5)};
  }

  double cost_of(const CellCosts& costs, Vec from, Vec to) const {
    const int entered = costs.of(to);
    const int left = costs.of(from) != 0 ? costs.of(from) : entered;
    const std::array<double, 3> by_price{(entered + left) / 2.0, 1.0 * entered, 1.0 * left};
    return lattice_.step_length(from, to) * by_price[static_cast<std::size_t>(traits_.price)];
  }

  template <class Visitor>
  void for_each_neighbour(const CellCosts& costs, Vec cell, const Visitor& visit) const {
    for (std::size_t i = 0; i < lattice_.neighbour_count(); ++i) {
      const Vec to = lattice_.neighbour(cell, i);
      if (!stop_of(costs, cell, to)) visit(to);
    }
  }

  /// Stops at the first leg that is no run of steps, and returns that.
  template <class Visitor>
  std::optional<Collision> for_each_step(const Polyline& path, const Visitor& visit) const {
    for (std::size_t i = 1; i < path.size(); ++i) {
      for (Vec cell = cell_at(path[i - 1]); cell != cell_at(path[i]);) {
        const std::optional<Vec> next = lattice_.first_step(cell, cell_at(path[i]));
        if (!next) return Collision{Collision::Kind::no_step, path[i - 1]};
        visit(std::exchange(cell, *next), *next);
      }
    }
    return std::nullopt;
  }

  /// The open cells that the unit can reach.
  const std::vector<Vec>& zone_of(const PathQuery& query) {
    const CellCosts costs = ground_.cell_costs(query.costs);
    const CellGrid& grid = costs.grid();
    const Vec start = cell_at(query.start);
    const bool is_open = costs.of(start) != 0;
    // A way out of a wall may lead to several zones.
    if (is_open && zone_.is_one_zone && zone_.revision == ground_.revision() &&
        zone_.costs == query.costs && zone_.holds[grid.index_of(start)])
      return zone_.cells;
    zone_ = {is_open,
             ground_.revision(),
             query.costs,
             {},
             std::vector<bool>(static_cast<std::size_t>(grid.size().x * grid.size().y))};
    const auto add = [&](Vec cell) {
      if (!zone_.holds[grid.index_of(cell)]) zone_.cells.push_back(cell);
      zone_.holds[grid.index_of(cell)] = true;
    };
    if (is_open) add(start);
    if (!is_open && traits_.start_in_wall) for_each_neighbour(costs, start, add);
    for (std::size_t done = 0; done < zone_.cells.size();)
      for_each_neighbour(costs, zone_.cells[done++], add);
    return zone_.cells;
  }

  /// The last flood, which the next query often shares.
  struct Zone {
    bool is_one_zone = false;
    std::size_t revision = 0;
    Costs costs = Costs::on_foot();
    std::vector<Vec> cells;
    std::vector<bool> holds;
  };

  Ground& ground_;
  const Traits& traits_;
  Lattice lattice_;
  Zone zone_;
};

}  // namespace

RulesEntry grid_rules() {
  return {[](const Traits& traits) { return traits.moves_on_a_grid(); }, create_rules<GridRules>};
}

}  // namespace hullwalk::farm

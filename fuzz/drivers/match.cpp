#include "drivers/match.hpp"

#include <algorithm>
#include <map>

#include "drivers/driver.hpp"
#include "drivers/fit.hpp"
#include "drivers/rts_map.hpp"
#include "drivers/tactics.hpp"
#include "scene/terrain.hpp"

namespace hullwalk::farm {
namespace {

constexpr std::size_t kPlayers = 8;
constexpr std::uint32_t kTicksInATurn = 10;

struct Gatherer {
  std::uint32_t number;
  std::uint32_t free_from = 0;
};

struct Player : Army {
  std::vector<Gatherer> workers{};
  std::vector<Box> buildings{};
  std::uint16_t team = 0;
};

class Match {
 public:
  Match(Random& random, Scene map, const MatchPlan& plan)
      : random_(random),
        plan_(plan),
        scene_(std::move(map)),
        terrain_(Terrain::before(scene_, scene_.statements.size())) {}

  Scene play() {
    if (plan_.reacts) {
      crowd_ = CrowdInspector::create(scene_.size, [] { return true; });
      for (const Statement& statement : scene_.statements) crowd_->play(statement);
    }
    add(SetUpCrowd{plan_.is_bumping, plan_.slip_after});
    for (std::size_t i = 0; i < kPlayers; ++i)
      players_.push_back({{open_spot(scene_.bounds(), 5 * kCell)}});
    for (std::size_t i = 0; i < kPlayers; ++i) {
      players_[i].can_chase = plan_.has_teams;
      players_[i].team = static_cast<std::uint16_t>(plan_.has_teams ? i : 0);
      muster(players_[i], (plan_.units + kPlayers - 1 - i) / kPlayers);
    }
    while (tick_ < plan_.ticks) {
      for (auto due = planned_.begin(); due != planned_.end() && due->first <= tick_;
           due = planned_.erase(due))
        add(due->second);
      if (tick_ <= plan_.ticks / 4 * 3) {
        for (Player& player : players_) take_turn(player);
      } else {
        lay_down_tools();
      }
      const std::uint32_t ticks = std::min(kTicksInATurn, plan_.ticks - tick_);
      add(Tick{ticks});
      tick_ += ticks;
    }
    lay_down_tools();
    scene_.statements.emplace_back(kSettle);
    return std::move(scene_);
  }

 private:
  static Box around(Vec centre, Coord reach) { return Box::around(centre, centre).grown(reach); }

  bool is_open(const Box& box) const {
    bool open = box.clipped(scene_.bounds()) == box;
    terrain_.for_each_run(box, [&](const Box& /*run*/) { open = false; });
    return open;
  }

  /// With less room, and in the end none, if that much is hard to find.
  Vec open_spot(const Box& area, Coord room) {
    Vec spot;
    for (Coord tries = 200; tries > 0; --tries) {
      spot = random_.point_in(area.clipped(scene_.bounds()), kCell / 8);
      if (is_open(around(spot, room * tries / 200))) break;
    }
    return spot;
  }

  void add(Statement statement) {
    auto* told =
        as<Command>(statement) != nullptr ? unit_list_of(*as<Command>(statement)) : nullptr;
    // A planned order may name units that have fallen since.
    if (crowd_ && told != nullptr &&
        std::erase_if(*told, [&](std::uint32_t unit) { return !crowd_->unit(unit); }) > 0 &&
        told->empty())
      return;
    if (crowd_) crowd_->play(statement);
    if (as<AddUnit>(statement) != nullptr) busy_.push_back(false);
    scene_.statements.push_back(statement);
    if (const auto* edit = as<Edit>(statement)) terrain_.apply(*edit);
    const auto* command = as<Command>(statement);
    if (command == nullptr) return;
    const auto* stop = std::get_if<StopUnits>(command);
    for (const std::uint32_t unit : units_told(*command))
      busy_[unit] = (stop != nullptr && stop->task != StopUnits::Task::idle) ||
                    std::holds_alternative<ChaseUnit>(*command);
  }

  /// In rings round the base.
  std::vector<Vec> places_round(Vec base, std::size_t count) const {
    constexpr Coord kPitch = 2 * kCell;
    std::vector<Vec> places;
    for (Coord ring = 0;
         places.size() < count && ring * kPitch <= std::max(scene_.size.x, scene_.size.y); ++ring) {
      for (Coord y = -ring; y <= ring; ++y) {
        for (Coord x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
          const Vec place = base + Vec{x * kPitch, y * kPitch};
          if (is_open(around(place, kPitch / 2 - 1))) places.push_back(place);
        }
      }
    }
    return places;
  }

  /// Workers, infantry, horse and siege engines.
  void muster(Player& player, std::size_t count) {
    const std::vector<Vec> places = places_round(player.base, count);
    for (std::size_t i = 0; i < count; ++i) {
      const auto number = static_cast<std::uint32_t>(busy_.size());
      AddUnit unit{number, places.empty() ? player.base : places[i % places.size()]};
      unit.team = player.team;
      const bool is_worker = i % 5 == 4;
      const std::size_t arm = random_.below(20);
      if (is_worker) {
        unit.radius = kCell / 4;
        player.workers.push_back({number});
      } else {
        unit.radius = arm == 0 ? kCell * 9 / 10 : arm < 4 ? kCell * 6 / 10 : unit.radius;
        unit.speed = arm == 0 ? kCell / 8 : arm < 4 ? kCell / 4 : kCell * 3 / 16;
        player.soldiers.push_back(number);
      }
      add(unit);
    }
  }

  void take_turn(Player& player) {
    for (Gatherer& worker : player.workers) {
      if (worker.free_from <= tick_ && random_.one_in(8)) gather(player, worker);
    }
    if (!player.soldiers.empty() && (tick_ == 0 || random_.one_in(12))) march(player);
    if (random_.one_in(30)) build(player);
    if (random_.one_in(90)) wall(player);
    if (!player.buildings.empty() && random_.one_in(40))
      add(Edit{Edit::Kind::clear, random_.pick(player.buildings)});
    if (crowd_) look_at_the_crowd(player);
  }

  void look_at_the_crowd(Player& player) {
    UnitList enemies;
    for (const Player& other : players_) {
      if (&other != &player)
        enemies.insert(enemies.end(), other.soldiers.begin(), other.soldiers.end());
    }
    for (const Statement& statement :
         react(random_, *crowd_, player, enemies, static_cast<std::uint32_t>(busy_.size()))) {
      add(statement);
      if (const auto* wall = as<Edit>(statement)) player.buildings.push_back(wall->box);
    }
  }

  /// To a tree, fell it, and home, by a timetable.
  void gather(const Player& player, Gatherer& worker) {
    Vec tree = centre_of_cell(player.base);
    for (int tries = 0; tries < 12 && !terrain_.is_blocked(tree); ++tries)
      tree = centre_of_cell(random_.point_in(
          around(player.base, 24 * kCell).clipped(scene_.bounds().grown(-1)), kCell / 2));
    const auto there = static_cast<std::uint32_t>(
        tick_ + 60 +
        8 * (std::abs(tree.x - player.base.x) + std::abs(tree.y - player.base.y)) / kCell);
    const auto felled = static_cast<std::uint32_t>(there + random_.between(30, 150));
    const Box trunk = around(tree, kCell / 2);
    add(plan_.has_teams ? MoveUnits{.units = {worker.number},
                                    .goal = trunk.low(),
                                    .to = trunk.high(),
                                    .range = kCell / 2}
                        : MoveUnits{{worker.number}, tree});
    planned_.emplace(there, StopUnits{{worker.number}, StopUnits::Task::work});
    if (random_.one_in(3)) planned_.emplace(felled, Edit{Edit::Kind::clear, trunk});
    planned_.emplace(
        felled, MoveUnits{{worker.number}, open_spot(around(player.base, 5 * kCell), kCell / 2)});
    worker.free_from = felled + there - tick_;
  }

  void march(const Player& player) {
    const std::size_t all = player.soldiers.size();
    const std::size_t size =
        tick_ == 0 ? all : std::min(all, random_.pick<std::size_t>({1, 5, 12, 30, 60, 200}));
    const auto first = player.soldiers.begin() +
                       static_cast<std::ptrdiff_t>(random_.below((all + size - 1) / size) * size);
    MoveUnits order{{first, first + std::min<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(size),
                                                             player.soldiers.end() - first)}};
    order.shape =
        random_.pick({MoveUnits::Shape::box, MoveUnits::Shape::box, MoveUnits::Shape::line,
                      MoveUnits::Shape::column, MoveUnits::Shape::loose});
    const std::size_t wish = random_.below(10);
    const Vec town = wish < 4 ? random_.pick(players_).base : player.base;
    order.goal = wish == 9 ? random_.point_in(scene_.bounds(), kCell / 2)
                           : open_spot(around(town, (wish < 6 ? 16 : 80) * kCell), 2 * kCell);
    if (tick_ > 0 && random_.one_in(10)) {
      add(StopUnits{order.units, StopUnits::Task::fight});
      planned_.emplace(tick_ + random_.between(20, 150), std::move(order));
    } else {
      add(order);
    }
  }

  void build(Player& player) {
    const Vec corner =
        random_.point_in(around(random_.pick(players_).base, 28 * kCell).covering_cells(), kCell);
    const Coord side = random_.between(2, 5) * kCell;
    player.buildings.push_back(Box::around(corner, corner + Vec{side, side}));
    add(Edit{Edit::Kind::block, player.buildings.back()});
  }

  /// Straight or diagonal, with a gate in the middle.
  void wall(Player& player) {
    const Vec stride = random_.pick<Vec>({{kCell, 0}, {0, kCell}, {kCell, kCell}, {kCell, -kCell}});
    Box piece =
        around(centre_of_cell(random_.point_in(around(player.base, 20 * kCell), kCell)), kCell / 2);
    const Coord length = random_.between(8, 30);
    const Coord gate = random_.between(0, 3);
    for (Coord i = 0; i < length; ++i, piece = piece.moved(stride)) {
      if (i >= length / 2 && i < length / 2 + gate) continue;
      player.buildings.push_back(piece);
      add(Edit{Edit::Kind::block, piece});
    }
  }

  void lay_down_tools() {
    planned_.clear();
    StopUnits stop;
    for (std::uint32_t unit = 0; unit < busy_.size(); ++unit) {
      if (busy_[unit]) stop.units.push_back(unit);
    }
    if (!stop.units.empty()) add(stop);
  }

  Random& random_;
  MatchPlan plan_;
  Scene scene_;
  Terrain terrain_;
  std::vector<Player> players_;
  /// Null unless the players react.
  std::unique_ptr<CrowdInspector> crowd_;
  /// By unit, whether it works, fights or chases.
  std::vector<bool> busy_;
  std::multimap<std::uint32_t, Statement> planned_;
  std::uint32_t tick_ = 0;
};

}  // namespace

Scene make_match(Random& random, const Scene& map, const MatchPlan& plan) {
  return Match(random, map, plan).play();
}

Scene make_small_match(Random& random, bool is_a_battle, bool has_teams) {
  const Scene map = make_rts_map(
      random, random.point_in({40 * kCell, 40 * kCell, 128 * kCell, 128 * kCell}, kCell));
  MatchPlan plan{16 + random.below(80), static_cast<std::uint32_t>(random.between(100, 600)),
                 random.one_in(2)};
  plan.reacts = is_a_battle;
  plan.has_teams = has_teams;
  if (is_a_battle && !random.one_in(4)) plan.slip_after = 0;
  return make_match(random, map, plan);
}

Driver matches_driver() {
  return {.make =
              [](const DriverInput& input) {
                Scene scene = make_small_match(input.random, false,
                                               input.traits.teams && input.random.one_in(3));
                // A crowd that promises not to give up needlessly must manage without slipping.
                if (input.traits.timely && input.random.one_in(2))
                  every<SetUpCrowd>(scene).front()->slip_after = 0;
                return fitted(std::move(scene), input.traits);
              },
          .serves = has_a_crowd,
          .weight = 2};
}

Driver battles_driver() {
  return {.make =
              [](const DriverInput& input) {
                return fitted(make_small_match(input.random, true,
                                               input.traits.teams && input.random.one_in(2)),
                              input.traits);
              },
          .serves = has_a_crowd,
          .weight = 2};
}

}  // namespace hullwalk::farm

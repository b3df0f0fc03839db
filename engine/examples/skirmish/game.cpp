#include "game.hpp"

#include <algorithm>
#include <utility>

namespace skirmish {
namespace {

using namespace hullwalk;

constexpr CellRect kCamp{12, 15, 14, 17};
constexpr CellRect kForest{2, 10, 5, 22};
constexpr std::int32_t kWallX = 26;
constexpr std::size_t kSoldiers = 6;
constexpr int kSoldierCost = 3;
constexpr int kTicksOfWork = 40;
constexpr int kTicksBetweenBlows = 10;
constexpr Fixed kHalf = Fixed::from_ratio(1, 2, Rounding::floor);

Point corner_at(std::int32_t x, std::int32_t y) { return {Fixed::from_int(x), Fixed::from_int(y)}; }
Point centre_of(std::int32_t x, std::int32_t y) {
  return {Fixed::from_int(x) + kHalf, Fixed::from_int(y) + kHalf};
}

}  // namespace

Game Game::start() {
  auto world = std::make_unique<World>(*World::create(48, 32));
  Ledger ledger;
  world->block(kCamp);
  world->block(kForest);
  // Two lakes leave a neck of land for the wall to close.
  world->paint({kWallX - 2, 0, kWallX + 3, 9}, kWater);
  world->paint({kWallX - 2, 23, kWallX + 3, 32}, kWater);
  for (std::int32_t x = kForest.x0; x < kForest.x1; ++x) {
    for (std::int32_t y = kForest.y0; y < kForest.y1; ++y)
      ledger.trees.push_back({{x, y, x + 1, y + 1}});
  }
  ledger.buildings = {{{16, 22, 19, 25}, 12, 8},
                      {{kWallX, 9, kWallX + 1, 15}, 6, 4},
                      {{kWallX, 17, kWallX + 1, 23}, 6, 4}};

  Crowd crowd(*world, {.slip_after = 0, .search_budget = 5000});
  Game game(std::move(world), std::move(crowd), std::move(ledger));
  for (std::int32_t i = 0; i < 10; ++i)
    game.find_job(game.add(Role::villager, centre_of(10, 11 + i)));
  return game;
}

Result<Game> Game::load(const SavedGame& saved) {
  Result<World> loaded = World::load(saved.world);
  if (!loaded) return loaded.error();
  auto world = std::make_unique<World>(std::move(*loaded));
  Result<Crowd> crowd = Crowd::load(*world, saved.crowd);
  if (!crowd) return crowd.error();
  return Game(std::move(world), std::move(*crowd), saved.ledger);
}

void Game::tick() {
  crowd_.tick();
  for (const CrowdEvent& event : crowd_.events()) react(event);
  for (auto& [slot, person] : ledger_.people) {
    if (person.ticks_left > 0 && --person.ticks_left == 0) finish_work(person);
    if (person.job == Job::guard || person.job == Job::raid) look_for_a_foe(person);
  }
  std::erase_if(ledger_.people, [&](const auto& entry) {
    const Person& person = entry.second;
    if (person.health > 0) return false;
    // Those that chase it stop, and an event says so.
    crowd_.remove_unit(person.unit);
    ledger_.raiders_slain += person.role == Role::raider ? 1 : 0;
    return true;
  });
  run_the_village();
}

Person& Game::add(Role role, Point position) {
  UnitOptions options{.position = position};
  if (role == Role::soldier) options.mass = 2;
  if (role == Role::raider) options.team = 1;
  const UnitId unit = *crowd_.add_unit(options);
  return ledger_.people[unit.slot] = {
             .unit = unit, .role = role, .health = role == Role::soldier ? 25 : 10};
}

/// To any free side of the cells.
void Game::send(Person& person, Job job, const CellRect& cells) {
  person.job = job;
  crowd_.give_order({&person.unit, 1}, {.goal = corner_at(cells.x0, cells.y0),
                                        .goal_corner = corner_at(cells.x1, cells.y1),
                                        .range = kHalf});
}

void Game::find_job(Person& person) {
  person.ticks_left = 0;
  if (person.role == Role::raider) return send(person, Job::raid, kCamp);
  if (person.role == Role::soldier) {
    const auto post = static_cast<std::int32_t>(person.site);
    person.job = Job::guard;
    crowd_.give_order({&person.unit, 1},
                      {.goal = centre_of(kWallX - 2, 13 + post), .facing = corner_at(1, 0)});
    return;
  }
  const std::size_t next = ledger_.buildings_done;
  if (next == ledger_.buildings.size() || !ledger_.buildings[next].is_begun)
    return send_to_a_tree(person);
  person.site = next;
  send(person, Job::build, ledger_.buildings[next].cells);
}

/// To the tree that is closest to the camp, among those that nobody else has chosen.
void Game::send_to_a_tree(Person& villager) {
  villager.job = Job::none;
  Fixed least = kMaxCoordinate;
  for (std::size_t i = 0; i < ledger_.trees.size(); ++i) {
    const Tree& tree = ledger_.trees[i];
    const bool is_chosen = std::any_of(
        ledger_.people.begin(), ledger_.people.end(),
        [&](const auto& entry) { return entry.second.job == Job::chop && entry.second.site == i; });
    const bool is_at_the_edge = !world_->is_blocked(tree.cells.x1, tree.cells.y0);
    const Fixed way = distance(corner_at(tree.cells.x0, tree.cells.y0),
                               corner_at(kCamp.x0, kCamp.y0), Rounding::floor);
    if (tree.wood == 0 || is_chosen || !is_at_the_edge || way >= least) continue;
    least = way;
    villager.site = i;
  }
  if (least < kMaxCoordinate) send(villager, Job::chop, ledger_.trees[villager.site].cells);
}

void Game::react(const CrowdEvent& event) {
  Person& person = ledger_.people.at(event.unit.slot);
  if (event.state == UnitState::gave_up) {
    ++ledger_.orders_given_up;
    return find_job(person);
  }
  switch (person.job) {
    case Job::chop:
    case Job::build:
      crowd_.stop({&person.unit, 1}, Activity::working);
      person.ticks_left = kTicksOfWork;
      break;
    case Job::deliver:
      ++ledger_.wood;
      find_job(person);
      break;
    case Job::guard: crowd_.stop({&person.unit, 1}, Activity::holding); break;
    case Job::fight:
      if (person.ticks_left == 0) person.ticks_left = kTicksBetweenBlows;
      break;
    default: break;
  }
}

void Game::finish_work(Person& person) {
  if (person.job == Job::fight) return strike(person);
  if (person.job == Job::build) {
    if (--ledger_.buildings[person.site].work_left == 0) ++ledger_.buildings_done;
    return find_job(person);
  }
  Tree& tree = ledger_.trees[person.site];
  if (--tree.wood == 0) {
    world_->clear(tree.cells);
    ++ledger_.trees_felled;
  }
  send(person, Job::deliver, kCamp);
}

void Game::look_for_a_foe(Person& person) {
  const Point at = crowd_.status(person.unit)->position;
  const Fixed sight = Fixed::from_int(4);
  Fixed least = kMaxCoordinate;
  crowd_.for_each_unit_in(
      {at.x - sight, at.y - sight, at.x + sight, at.y + sight}, [&](UnitId other) {
        if ((ledger_.people.at(other.slot).role == Role::raider) == (person.role == Role::raider))
          return;
        const Fixed way = distance(at, crowd_.status(other)->position, Rounding::floor);
        if (way >= least) return;
        least = way;
        person.foe = other;
      });
  if (least == kMaxCoordinate) return;
  person.job = Job::fight;
  crowd_.chase({&person.unit, 1}, person.foe, kHalf);
}

void Game::strike(Person& person) {
  const Result<UnitStatus> foe = crowd_.status(person.foe);
  if (!foe) return find_job(person);
  const Fixed way = distance(crowd_.status(person.unit)->position, foe->position, Rounding::floor);
  if (way <= Fixed::from_int(2)) --ledger_.people.at(person.foe.slot).health;
  person.ticks_left = kTicksBetweenBlows;
}

/// Spends the wood, and brings on the raid once the village is ready.
void Game::run_the_village() {
  if (ledger_.buildings_done < ledger_.buildings.size()) {
    Building& next = ledger_.buildings[ledger_.buildings_done];
    if (next.is_begun || ledger_.wood < next.cost) return;
    ledger_.wood -= next.cost;
    next.is_begun = true;
    // The crowd moves anybody who stands there out of the way.
    world_->block(next.cells);
  } else if (ledger_.soldiers_trained < kSoldiers) {
    if (ledger_.wood < kSoldierCost) return;
    ledger_.wood -= kSoldierCost;
    // It begins inside the barracks, and the next tick puts it outside.
    const CellRect& barracks = ledger_.buildings.front().cells;
    Person& soldier = add(Role::soldier, centre_of(barracks.x1 - 1, barracks.y0));
    soldier.site = ledger_.soldiers_trained++;
    find_job(soldier);
  } else if (!std::exchange(ledger_.has_raid_begun, true)) {
    for (std::int32_t i = 0; i < kRaiders; ++i) find_job(add(Role::raider, centre_of(45, 5 + i)));
  }
}

}  // namespace skirmish

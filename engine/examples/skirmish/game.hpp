#pragma once

// A small game with no graphics. Villagers gather wood, and build a barracks and a wall with a
// gate. The barracks trains soldiers, who hold the gate when raiders come.

#include <cstdint>
#include <hullwalk/hullwalk.hpp>
#include <map>
#include <memory>
#include <vector>

namespace skirmish {

enum class Role : std::uint8_t { villager, soldier, raider };
enum class Job : std::uint8_t { none, chop, deliver, build, guard, raid, fight };

struct Person {
  hullwalk::UnitId unit{};
  Role role = Role::villager;
  Job job = Job::none;
  /// The number of its tree, its building or its post.
  std::size_t site = 0;
  hullwalk::UnitId foe{};
  /// Until it has done its piece of work, or strikes. Zero while it is on its way.
  int ticks_left = 0;
  int health = 10;
};

struct Tree {
  hullwalk::CellRect cells{};
  int wood = 4;
};

struct Building {
  hullwalk::CellRect cells{};
  int cost = 0;
  int work_left = 0;
  bool is_begun = false;
};

/// All that the game keeps beside the engine's world and crowd.
struct Ledger {
  /// By the slots of their units, so that every machine visits them in the same order.
  std::map<std::uint32_t, Person> people{};
  std::vector<Tree> trees{};
  /// In the order in which they are built. The first is the barracks.
  std::vector<Building> buildings{};
  int wood = 0;
  int trees_felled = 0;
  std::size_t buildings_done = 0;
  std::size_t soldiers_trained = 0;
  int raiders_slain = 0;
  int orders_given_up = 0;
  bool has_raid_begun = false;
};

struct SavedGame {
  std::vector<std::uint8_t> world{};
  std::vector<std::uint8_t> crowd{};
  Ledger ledger{};
};

class Game {
 public:
  static constexpr int kRaiders = 8;

  static Game start();
  static hullwalk::Result<Game> load(const SavedGame& saved);
  SavedGame save() const { return {world_->save(), crowd_.save(), ledger_}; }

  void tick();

  bool is_won() const { return ledger_.raiders_slain == kRaiders; }
  const Ledger& ledger() const { return ledger_; }
  std::uint64_t ticks() const { return crowd_.ticks(); }
  std::uint64_t hash() const { return world_->hash() ^ crowd_.hash(); }

 private:
  Game(std::unique_ptr<hullwalk::World> world, hullwalk::Crowd crowd, Ledger ledger)
      : world_(std::move(world)), crowd_(std::move(crowd)), ledger_(std::move(ledger)) {}

  Person& add(Role role, hullwalk::Point position);
  void send(Person& person, Job job, const hullwalk::CellRect& cells);
  void find_job(Person& person);
  void send_to_a_tree(Person& villager);
  void react(const hullwalk::CrowdEvent& event);
  void finish_work(Person& person);
  void look_for_a_foe(Person& person);
  void strike(Person& person);
  void run_the_village();

  /// A crowd refers to its world, so the world must stay where it is when the game is moved.
  std::unique_ptr<hullwalk::World> world_;
  hullwalk::Crowd crowd_;
  Ledger ledger_;
};

}  // namespace skirmish

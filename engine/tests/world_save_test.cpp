// Saves of a world, alone and together with its crowd.

#include <gtest/gtest.h>

#include <fstream>

#include "base/codec.hpp"
#include "game_fixture.hpp"

namespace hullwalk {
namespace {

constexpr TerrainKind kSwamp = 200;

MovementClass wading() {
  MovementClass movement = MovementClass::land().with(kSwamp, 3);
  movement.slows = true;
  return movement;
}

/// It has something of everything that a save keeps. The stored sample was made from it.
struct Landscape {
  Landscape() {
    world.block({10, 0, 12, 20});
    world.paint({11, 15, 25, 30}, kSwamp);
    world.paint({30, 0, 40, 5}, kWater);
    world.remove_rect(removed);
  }

  World world = *World::create(40, 30);
  ClassId waders = *world.add_class(wading());
  RectId removed = *world.add_rect(rect(1, 1, 2, 2));
  RectId kept = *world.add_rect(rect(-3, 22.25, 8.5, 23));
};

void expect_the_landscape(World& world) {
  Landscape original;
  EXPECT_EQ(world.hash(), original.world.hash());
  EXPECT_TRUE(world.is_blocked(11, 16) && !world.is_blocked(12, 16));
  EXPECT_EQ(world.terrain_at(11, 16), kSwamp);
  const Query query{.start = at(5, 5), .goal = at(35, 25), .movement = original.waders};
  EXPECT_EQ(Router().find_path(world, query).points,
            Router().find_path(original.world, query).points);
  EXPECT_EQ(*world.add_class(wading()), original.waders);
  EXPECT_EQ(world.remove_rect(original.removed), Error::stale_id);
  EXPECT_EQ(*world.add_rect(rect(3, 3, 4, 4)), *original.world.add_rect(rect(3, 3, 4, 4)));
  EXPECT_EQ(world.remove_rect(original.kept), Error::none);
}

TEST(WorldSave, KeepsTheGroundAndTheIds) {
  const std::vector<std::uint8_t> saved = Landscape().world.save();
  Result<World> loaded = World::load(saved);
  ASSERT_TRUE(loaded);
  EXPECT_EQ(loaded->save(), saved);
  expect_the_landscape(*loaded);
}

TEST(WorldSave, TheStoredSampleOfFormat1Loads) {
  std::ifstream file(HULLWALK_SOURCE "/fuzz/tests/stored/world-1.save", std::ios::binary);
  const std::vector<std::uint8_t> saved(std::istreambuf_iterator<char>(file), {});
  Result<World> loaded = World::load(saved);
  ASSERT_TRUE(loaded);
  expect_the_landscape(*loaded);
}

TEST(WorldSave, ACloneIsEditedByItself) {
  const Landscape original;
  World clone = original.world.clone();
  expect_the_landscape(clone);
  EXPECT_NE(clone.hash(), original.world.hash());
  EXPECT_EQ(original.world.hash(), Landscape().world.hash());
}

TEST(WorldSave, TheHashFollowsTheContentsAndNotTheEdits) {
  World world = *World::create(20, 20);
  const std::uint64_t empty = world.hash();
  world.block({3, 3, 4, 4});
  const std::uint64_t blocked = world.hash();
  world.clear({3, 3, 4, 4});
  world.paint({3, 3, 4, 4}, kWater);
  const std::uint64_t painted = world.hash();
  world.paint({0, 0, 20, 20}, kLand);
  const RectId id = *world.add_rect(rect(3, 3, 4, 4));
  EXPECT_TRUE(empty != blocked && empty != painted && blocked != painted && empty != world.hash());
  world.remove_rect(id);
  EXPECT_EQ(world.hash(), empty);
  ASSERT_TRUE(world.add_class(wading()));
  EXPECT_NE(world.hash(), empty);
}

TEST(WorldSave, ADamagedOrCutOrNewerSaveIsRefused) {
  const Landscape landscape;
  const std::vector<std::uint8_t> saved = landscape.world.save();
  constexpr std::size_t kVersionByte = 7;
  for (std::size_t i = 0; i < saved.size(); ++i) {
    std::vector<std::uint8_t> damaged = saved;
    damaged[i] ^= 0x10U;
    ASSERT_EQ(World::load(damaged).error(),
              i == kVersionByte ? Error::newer_save : Error::damaged_save);
    ASSERT_EQ(World::load(std::span(saved).first(i)).error(), Error::damaged_save);
  }
  EXPECT_EQ(World::load(Crowd(landscape.world).save()).error(), Error::damaged_save);
  EXPECT_EQ(Crowd::load(landscape.world, saved).error(), Error::damaged_save);
}

TEST(WorldSave, NonsenseBehindARightChecksumIsRefused) {
  const auto error_of = [](std::initializer_list<std::int64_t> numbers) {
    detail::SaveWriter writer({'H', 'W', 'W', 'O', 'R', 'L', 'D', 1});
    for (const std::int64_t number : numbers) writer(number);
    return World::load(writer.finish()).error();
  };
  // The size, no classes, a run of cells, the rectangles' slots, and the free slots.
  EXPECT_EQ(error_of({2, 1, 0, 2, 1, 0, 0}), Error::none);
  EXPECT_EQ(error_of({0, 1, 0, 2, 1, 0, 0}), Error::damaged_save) << "no width";
  EXPECT_EQ(error_of({2, 1, 0, 3, 1, 0, 0}), Error::damaged_save) << "a run past the edge";
  EXPECT_EQ(error_of({2, 1, 0, 2, 512, 0, 0}), Error::damaged_save) << "no kind of terrain";
  EXPECT_EQ(error_of({2, 1, 0, 2, 1, 1, 1, 5, 5, 5, 9, 0}), Error::damaged_save) << "empty rect";
  EXPECT_EQ(error_of({2, 1, 0, 2, 1, 0, 1, 3}), Error::damaged_save) << "no such slot";
  EXPECT_EQ(error_of({2, 1, 0, 2, 1, 0, 0, 0}), Error::damaged_save) << "a number too many";
}

/// Chases, queues, patrols and workers, all at once.
void start_skirmish(Battlefield& field) {
  field.world.block({30, 10, 32, 40});
  field.world.paint({10, 30, 25, 40}, kSwamp);
  ASSERT_TRUE(field.world.add_rect(rect(40.5, 20, 42, 22.5)));
  const std::vector<UnitId> patrol = field.add_block(
      {.position = at(5, 32), .speed = fixed(0.3), .movement = *field.world.add_class(wading())}, 3,
      6);
  for (const Point goal : {at(27, 35), at(8, 20)})
    field.crowd.give_order(patrol, {.goal = goal, .queueing = Queueing::patrol});
  field.crowd.chase(field.add_block({.position = at(40, 42), .speed = fixed(0.4), .team = 1}, 3, 6),
                    patrol[0], fixed(0.5));
  const std::vector<UnitId> workers = field.add_block({.position = at(20, 5),
                                                       .speed = fixed(0.25),
                                                       .mass = 3,
                                                       .acceleration = fixed(0.02),
                                                       .turn_rate = fixed(0.3)},
                                                      4, 8);
  field.crowd.give_order(workers,
                         {.goal = at(30, 10), .goal_corner = at(32, 14), .range = fixed(0.6)});
  field.crowd.give_order(workers,
                         {.goal = at(48, 25), .facing = at(-1, 1), .queueing = Queueing::append});
}

void edit_on_tick(World& world, std::uint64_t tick) {
  if (tick == 60) world.block({30, 40, 32, 45});
  if (tick == 120) world.clear({30, 20, 32, 24});
  EXPECT_TRUE(tick != 150 || world.add_rect(rect(36, 10, 44.5, 11)));
}

void expect_saves_to_play_on_alike(CrowdMode mode, std::uint32_t search_budget) {
  constexpr std::uint64_t kTicks = 400;
  Battlefield field(mode, search_budget);
  start_skirmish(field);
  std::vector<std::uint64_t> hashes;
  std::vector<std::pair<std::vector<std::uint8_t>, std::vector<std::uint8_t>>> saves;
  for (std::uint64_t tick = 0; tick < kTicks; ++tick) {
    // Some saves fall between an edit and the tick that notices it.
    if (tick % 30 == 0) saves.emplace_back(field.world.save(), field.crowd.save());
    field.crowd.tick();
    hashes.push_back(field.crowd.hash());
    edit_on_tick(field.world, field.crowd.ticks());
  }
  for (const auto& [saved_world, saved_crowd] : saves) {
    World world = *World::load(saved_world);
    Result<Crowd> crowd = Crowd::load(world, saved_crowd);
    ASSERT_TRUE(crowd);
    for (std::uint64_t first = crowd->ticks(), tick = first; tick < kTicks; ++tick) {
      crowd->tick();
      ASSERT_EQ(crowd->hash(), hashes[tick]) << "saved at " << first << ", tick " << tick;
      edit_on_tick(world, crowd->ticks());
    }
    EXPECT_EQ(world.hash(), field.world.hash());
  }
}

TEST(GameSave, PlaysOnAlikeFromTheMiddleOfChasesQueuesAndPatrols) {
  expect_saves_to_play_on_alike(CrowdMode::steering, 0);
  expect_saves_to_play_on_alike(CrowdMode::bumping, 0);
}

TEST(GameSave, PlaysOnAlikeUnderASearchBudget) {
  expect_saves_to_play_on_alike(CrowdMode::steering, 50);
  expect_saves_to_play_on_alike(CrowdMode::bumping, 500);
}

}  // namespace
}  // namespace hullwalk

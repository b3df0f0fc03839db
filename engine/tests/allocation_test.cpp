// A warmed-up query or tick takes no memory from the heap.

#include <gtest/gtest.h>

#include <cstdlib>

#include "crowd_fixture.hpp"

namespace {
thread_local std::size_t allocations = 0;
}

void* operator new(std::size_t size) {
  ++allocations;
  void* memory = std::malloc(size + 1);
  if (memory == nullptr) std::abort();
  return memory;
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace hullwalk {
namespace {

template <class Action>
std::size_t allocations_of(const Action& act) {
  const std::size_t before = allocations;
  act();
  return allocations - before;
}

void build_town(World& world) {
  for (int i = 0; i < 90; ++i) {
    const int x = 25 + i * 37 % (world.width() - 50);
    const int y = i * 53 % world.height();
    world.block({x, y, x + 1 + i % 3, y + 1 + i % 4});
  }
}

TEST(Allocation, NoneInAWarmQuery) {
  World world = *World::create(300, 100);
  build_town(world);
  for (int i = 0; i < 40; ++i)
    ASSERT_TRUE(world.add_rect(rect(i * 7.25, i * 13 % 97, i * 7.25 + 0.8, i * 13 % 97 + 0.8)));
  Walker walker;
  Router router;
  FlowRouter flow(world);
  const auto ask_all = [&] {
    for (int i = 0; i < 12; ++i) {
      const Query query{at(2.5, 4.5 + 8 * i), at(310 - 21 * i, 90 - 7 * i), fixed(i % 2 * 0.4)};
      walker.find_path(world, query);
      flow.find_path(query);
      for (const Planner planner :
           {Planner::automatic, Planner::astar, Planner::jps, Planner::hpa, Planner::shortest})
        router.find_path(world, query, {planner});
    }
  };
  EXPECT_GT(allocations_of(ask_all), 0U);
  // Scratch vectors that are swapped take turns, so each needs a second pass to grow.
  ask_all();
  EXPECT_EQ(allocations_of(ask_all), 0U);
}

/// Grows the scratch memory for detours beyond what a march needs.
void thread_a_maze(Army& army) {
  constexpr int kPosts = 400;
  std::vector<UnitId> posts;
  posts.reserve(kPosts);
  for (int i = 0; i < kPosts; ++i) posts.push_back(army.add(at(2 + i * 7 % 23, 2 + i * 5 % 29)));
  army.crowd.stop(posts, Activity::holding);
  army.crowd.order(army.block_of(at(28, 4), 4, 12), at(1, 30), Formation::loose);
  for (int i = 0; i < 400; ++i) army.crowd.tick();
  for (const UnitId unit : std::exchange(army.units, {})) army.crowd.remove_unit(unit);
}

TEST(Allocation, NoneInAWarmTick) {
  for (const CrowdMode mode : {CrowdMode::steering, CrowdMode::bumping}) {
    Army army(mode);
    build_town(army.world);
    thread_a_maze(army);
    const std::vector<UnitId> box = army.block_of(at(4, 10), 4, 12);
    const std::vector<UnitId> loose = army.block_of(at(84, 14), 4, 12);
    const auto march = [&](bool is_outward) {
      army.crowd.order(box, at(is_outward ? 90 : 8, 14));
      army.crowd.order(loose, at(is_outward ? 8 : 90, 16), Formation::loose);
      army.crowd.tick();
      std::size_t count = 0;
      while (army.crowd.stats().under_way > 0) {
        const std::uint64_t fields = army.crowd.stats().flow.segments_made;
        const std::size_t on_this_tick = allocations_of([&] { army.crowd.tick(); });
        // A tick that adds a field to the cache is not warm.
        if (army.crowd.stats().flow.segments_made == fields) count += on_this_tick;
      }
      return count;
    };
    // No two marches jam alike, so the scratch memory takes many to reach its full size.
    for (int i = 0; i < 8; ++i) march(i % 2 == 0);
    EXPECT_EQ(march(true), 0U);
  }
}

}  // namespace
}  // namespace hullwalk

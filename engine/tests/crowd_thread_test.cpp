// Built under ThreadSanitizer.

#include <gtest/gtest.h>

#include "crowd_fixture.hpp"

namespace hullwalk {
namespace {

std::uint64_t hash_after_a_clash(std::size_t threads) {
  Army army(CrowdMode::steering, {{threads}});
  army.world.block({48, 30, 52, 50});
  army.crowd.order(army.block_of(at(26, 30), 18, 330), at(90, 40));
  army.crowd.order(army.block_of(at(53, 30), 18, 330), at(10, 40), Formation::loose);
  for (int tick = 0; tick < 40; ++tick) army.crowd.tick();
  return army.crowd.hash();
}

/// Four clashes, which are islands of their own until they spread. Each unit of the first chases
/// one of the last.
std::uint64_t hash_after_four_clashes(const Parallelism& parallelism) {
  Army army(CrowdMode::bumping, {parallelism});
  std::vector<std::vector<UnitId>> sides;
  for (const Point corner : {at(2, 2), at(60, 2), at(2, 40), at(60, 40)}) {
    const Point across{corner.x + Fixed::from_int(12), corner.y};
    sides.push_back(army.block_of(corner, 8, 48));
    army.crowd.order(sides.back(), across);
    army.crowd.order(army.block_of(across, 8, 48), corner, Formation::loose);
  }
  for (std::size_t i = 0; i < 8; ++i)
    army.crowd.chase(std::array{sides.front()[i]}, sides.back()[i], Fixed{});
  for (int tick = 0; tick < 60; ++tick) army.crowd.tick();
  return army.crowd.hash();
}

TEST(CrowdThreads, IslandsMoveInAnyOrder) {
  const std::uint64_t hash = hash_after_four_clashes({1});
  EXPECT_EQ(hash_after_four_clashes({3}), hash);
  const auto backwards = [](std::size_t count, const std::function<void(std::size_t)>& job) {
    while (count > 0) job(--count);
  };
  EXPECT_EQ(hash_after_four_clashes({.job_system = backwards}), hash);
}

TEST(CrowdThreads, TheHashDoesNotDependOnThem) {
  EXPECT_EQ(hash_after_a_clash(3), hash_after_a_clash(1));
}

}  // namespace
}  // namespace hullwalk

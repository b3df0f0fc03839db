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

TEST(CrowdThreads, TheHashDoesNotDependOnThem) {
  EXPECT_EQ(hash_after_a_clash(3), hash_after_a_clash(1));
}

}  // namespace
}  // namespace hullwalk

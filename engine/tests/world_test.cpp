#include <gtest/gtest.h>

#include "drawn_world.hpp"

namespace hullwalk {
namespace {

TEST(World, SizeMustBeWithinTheLimits) {
  EXPECT_EQ(World::create(0, 5).error(), Error::bad_world_size);
  EXPECT_EQ(World::create(5, 4097).error(), Error::bad_world_size);
  EXPECT_EQ(World::create(1, 4096)->height(), 4096);
}

TEST(World, CellsAreSetAcrossWordsAndCutAtTheEdge) {
  World world = *World::create(200, 3);
  EXPECT_EQ(world.block({-5, 1, 500, 2}), Error::none);
  EXPECT_EQ(world.clear({63, -1, 129, 9}), Error::none);
  EXPECT_EQ(world.block({300, 0, 400, 3}), Error::none);
  for (int x = 0; x < 200; ++x) {
    EXPECT_EQ(world.is_blocked(x, 1), x < 63 || x >= 129) << x;
    EXPECT_FALSE(world.is_blocked(x, 0) || world.is_blocked(x, 2)) << x;
  }
  EXPECT_TRUE(world.is_blocked(64, -1));
  EXPECT_TRUE(world.is_blocked(200, 0));
}

TEST(World, BadEditsChangeNothing) {
  World world = *World::create(8, 8);
  EXPECT_EQ(world.block({4, 4, 2, 6}), Error::empty_rectangle);
  EXPECT_EQ(world.add_rect(rect(1, 1, 1, 2)).error(), Error::empty_rectangle);
  EXPECT_EQ(world.add_rect(rect(1, 1, 9000, 2)).error(), Error::coordinate_out_of_range);
  EXPECT_FALSE(world.is_blocked(3, 5));
  EXPECT_TRUE(world.rects().empty());
}

TEST(World, AnIdIsStaleOnceRemovedEvenIfItsSlotIsUsedAgain) {
  World world = *World::create(8, 8);
  EXPECT_EQ(world.remove_rect({}), Error::stale_id);
  const RectId first = *world.add_rect(rect(1, 1, 2, 2));
  EXPECT_EQ(world.remove_rect(first), Error::none);
  const RectId second = *world.add_rect(rect(3, 3, 4, 4));
  EXPECT_EQ(first.slot, second.slot);
  EXPECT_EQ(world.remove_rect(first), Error::stale_id);
  EXPECT_EQ(world.rects(), std::vector{rect(3, 3, 4, 4)});
}

TEST(World, RectanglesOfEverySizeBlockUntilTheyAreRemoved) {
  World world = *World::create(4096, 4096);
  Walker walker;
  for (const double half : {0.25, 30.0, 400.0, 2040.0}) {
    const RectId id = *world.add_rect(rect(2048 - half, 2048 - half, 2048 + half, 2048 + half));
    const Query query{at(2048 + half * 0.9, 2048 - half * 0.9), at(1, 1)};
    EXPECT_EQ(walker.find_path(world, query).status, Status::blocked) << half;
    world.remove_rect(id);
    EXPECT_EQ(walker.find_path(world, query).status, Status::reached) << half;
  }
}

}  // namespace
}  // namespace hullwalk

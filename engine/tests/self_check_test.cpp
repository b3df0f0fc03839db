#include <gtest/gtest.h>

#include <vector>

#include "drawn_world.hpp"
#include "legacy/float_walk.hpp"
#include "local/verify.hpp"

namespace hullwalk::detail {
namespace {

Vec<Fixed> vec(double x, double y) { return to_vec<Fixed>(at(x, y)); }

class SelfCheck : public testing::Test {
 protected:
  std::string_view outline(const std::vector<Corner<Fixed>>& corners) const {
    return verify_outline<Fixed>(grown_, corners);
  }
  std::string_view path(const std::vector<Waypoint<Fixed>>& points, Vec<Fixed> end) const {
    return verify_path<Fixed>(grown_, points, points.front().at, 0, end);
  }
  static std::vector<Corner<Fixed>> square(double low, double high) {
    return {{vec(low, low), kEast, true},
            {vec(high, low), kSouth, true},
            {vec(high, high), kWest, true},
            {vec(low, high), kNorth, true}};
  }

 private:
  // clang-format off
  World world_ = drawn({".....",
                        ".#...",
                        "..#..",
                        ".....",
                        "....."});
  // clang-format on
  GrownWorld<Fixed> grown_{world_.data(), Fixed{}};
};

TEST_F(SelfCheck, CatchesEachKindOfBadHull) {
  EXPECT_EQ(outline(square(1, 3)), "");
  EXPECT_EQ(outline(square(1, 2.5)), "hull-overlap");
  auto corners = square(1, 3);
  corners[2].at = vec(3, 4);
  EXPECT_EQ(outline(corners), "hull-open");
  corners.pop_back();
  EXPECT_EQ(outline(corners), "hull-turns");
}

TEST_F(SelfCheck, CatchesEachKindOfBadPath) {
  EXPECT_EQ(path({{vec(0, 3)}, {vec(3, 3)}, {vec(4, 0)}}, vec(4, 0)), "");
  EXPECT_EQ(path({{vec(0, 3)}, {vec(3, 3)}}, vec(4, 0)), "path-endpoints");
  EXPECT_EQ(path({{vec(0, 1.5)}, {vec(4, 1.5)}}, vec(4, 1.5)), "path-blocked");
  EXPECT_EQ(path({{vec(1, 3)}, {vec(3, 1)}}, vec(3, 1)), "path-blocked");
  EXPECT_EQ(path({{vec(1, 3)}, {vec(2, 2)}, {vec(4, 1)}}, vec(4, 1)), "path-pinch");
}

// Exact arithmetic never fails, so the same code over floats must stand in.
TEST(SelfCheckFailure, IsAnErrorAndHandsOverAScene) {
  // The rectangle is one unit high, which at this y a float rounds to nothing.
  World world = *World::create(3, 1025);
  world.block({0, 1024, 1, 1025});
  ASSERT_TRUE(
      world.add_rect({fixed(1), fixed(1024.75), fixed(2), fixed(1024.75) + Fixed::from_raw(1)}));
  const Query query{at(1.5, 1024.5), at(0.5, 1024.5)};
  std::vector<SelfCheckFailure> failures;
  const WalkOptions options{
      .on_failure = [&](const SelfCheckFailure& f) { failures.push_back(f); }};

  EXPECT_EQ(Walker().find_path(world, query, options).status, Status::nearest);
  EXPECT_TRUE(failures.empty());

  legacy::FloatWalker walker;
  const Path& path = walker.find_path(world, query, options);
  EXPECT_EQ(path.status, Status::error);
  EXPECT_EQ(path.error, Error::self_check_failed);
  EXPECT_TRUE(path.points.empty());
  ASSERT_EQ(failures.size(), 1U);
  EXPECT_EQ(failures[0].check, "hull-stalled");
  EXPECT_EQ(failures[0].scene,
            "scene 1\nworld 3 1025\nblock 0 1024 1 1025\nrect 1 1024.75 2 1024.75002\n"
            "path 1.5 1024.5 0.5 1024.5 radius=0\n");
}

}  // namespace
}  // namespace hullwalk::detail

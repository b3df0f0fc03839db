// Built by itself and without NDEBUG, whatever the rest of the build is.

#include <gtest/gtest.h>

#include "hullwalk/fixed.hpp"

namespace hullwalk {
namespace {

TEST(FixedDeathTest, OverflowIsCaughtInDebugBuilds) {
  const Fixed large = Fixed::from_int(30000);
  EXPECT_DEATH(static_cast<void>(large + large), "overflow");
  EXPECT_DEATH(static_cast<void>(-large - large), "overflow");
  EXPECT_DEATH(static_cast<void>(large * 2), "overflow");
  EXPECT_DEATH(multiply(large, large, Rounding::floor), "overflow");
  EXPECT_DEATH(Fixed::from_int(32768), "overflow");
  EXPECT_DEATH(divide(large, Fixed{}, Rounding::floor), "division by zero");
}

}  // namespace
}  // namespace hullwalk

#include <gtest/gtest.h>

#include <limits>

#include "hullwalk/hullwalk.hpp"

namespace hullwalk {
namespace {

Fixed raw(std::int64_t value) { return Fixed::from_raw(value); }

TEST(Rounding, EachModeOnBothSidesOfZero) {
  struct Row {
    std::int64_t numerator, denominator, floor, ceil, toward_zero, nearest_even;
  };
  for (const Row row : {Row{7, 2, 3, 4, 3, 4}, Row{5, 2, 2, 3, 2, 2}, Row{-7, 2, -4, -3, -3, -4},
                        Row{5, -2, -3, -2, -2, -2}, Row{-5, -3, 1, 2, 1, 2}, Row{1, 3, 0, 1, 0, 0},
                        Row{-1, 3, -1, 0, 0, 0}, Row{6, 3, 2, 2, 2, 2}}) {
    SCOPED_TRACE(testing::Message() << row.numerator << " / " << row.denominator);
    EXPECT_EQ(divide(row.numerator, row.denominator, Rounding::floor), row.floor);
    EXPECT_EQ(divide(row.numerator, row.denominator, Rounding::ceil), row.ceil);
    EXPECT_EQ(divide(row.numerator, row.denominator, Rounding::toward_zero), row.toward_zero);
    EXPECT_EQ(divide(row.numerator, row.denominator, Rounding::nearest_even), row.nearest_even);
  }
}

TEST(Fixed, ProductsAndQuotientsRoundAsNamed) {
  const Fixed half = Fixed::from_ratio(1, 2, Rounding::floor);
  EXPECT_EQ(multiply(raw(3), half, Rounding::floor), raw(1));
  EXPECT_EQ(multiply(raw(3), half, Rounding::nearest_even), raw(2));
  EXPECT_EQ(divide(Fixed::from_int(1), Fixed::from_int(3), Rounding::floor), raw(21845));
  EXPECT_EQ(divide(Fixed::from_int(1), Fixed::from_int(3), Rounding::ceil), raw(21846));
  EXPECT_EQ((-half).to_int(Rounding::floor), -1);
  EXPECT_EQ((-half).to_int(Rounding::toward_zero), 0);
}

TEST(Decimal, ReadsWhatPrintfWrites) {
  EXPECT_EQ(parse_fixed("1.5"), raw(98304));
  EXPECT_EQ(parse_fixed("+3"), Fixed::from_int(3));
  EXPECT_EQ(parse_fixed("-.25"), raw(-16384));
  EXPECT_EQ(parse_fixed("1e-05"), raw(1));
  EXPECT_EQ(parse_fixed("0.004096E+6"), Fixed::from_int(4096));
  EXPECT_EQ(parse_fixed("000000000000000000000002."), Fixed::from_int(2));
  EXPECT_EQ(parse_fixed("1e-99999999999999999999"), Fixed{});
}

TEST(Decimal, TiesGoToEven) {
  EXPECT_EQ(parse_fixed("0.00000762939453125"), raw(0));
  EXPECT_EQ(parse_fixed("0.00002288818359375"), raw(2));
  EXPECT_EQ(parse_fixed("-0.00002288818359375"), raw(-2));
  EXPECT_EQ(parse_fixed("0.000007629394531250000000000001"), raw(1));
}

TEST(Decimal, RefusesAnythingElse) {
  for (const char* text :
       {"", ".", "-", "1,5", "nan", "inf", "0x10", "1e", "1 ", "+-1", "32768", "1e9"}) {
    EXPECT_FALSE(parse_fixed(text)) << text;
  }
}

TEST(Decimal, EveryFractionReadsBackTheSame) {
  for (std::int64_t value = -Fixed::kOne; value <= Fixed::kOne; ++value) {
    std::string exact;
    append_exact(exact, raw(value));
    ASSERT_EQ(parse_fixed(to_string(raw(value))), raw(value));
    ASSERT_EQ(std::stod(exact), raw(value).to_double());
  }
  EXPECT_EQ(to_string(*parse_fixed("178.1")), "178.1");
  EXPECT_EQ(to_string(raw(std::numeric_limits<std::int32_t>::min())), "-32768");
}

TEST(Geometry, OrientationIsExactAcrossTheWholeRange) {
  const Point low{kMinCoordinate, kMinCoordinate};
  const Point high{kMaxCoordinate, kMaxCoordinate};
  const Fixed near = kMaxCoordinate - raw(1);
  EXPECT_EQ(orientation(low, high, {near, near}), 0);
  // The cross product is -1 here, between terms of about 2^59.
  EXPECT_EQ(orientation(low, {kMaxCoordinate, near}, {near, near - raw(1)}), -1);
  EXPECT_EQ(orientation(low, {near, near - raw(1)}, {kMaxCoordinate, near}), 1);
}

TEST(Geometry, DistanceRoundsAsNamed) {
  EXPECT_EQ(distance({}, {raw(3), raw(4)}, Rounding::ceil), raw(5));
  EXPECT_EQ(distance({}, {raw(1), raw(1)}, Rounding::nearest_even), raw(1));
  EXPECT_EQ(distance({}, {raw(1), raw(1)}, Rounding::ceil), raw(2));
  EXPECT_EQ(distance({}, {raw(2), raw(2)}, Rounding::nearest_even), raw(3));
  EXPECT_EQ(
      distance({kMinCoordinate, kMinCoordinate}, {kMaxCoordinate, kMaxCoordinate}, Rounding::floor),
      raw(1138875187));
}

}  // namespace
}  // namespace hullwalk

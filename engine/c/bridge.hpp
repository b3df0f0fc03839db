#pragma once

// What the C API's functions share: conversions, and the checks at the boundary.

#include <memory>
#include <span>
#include <vector>

#include "hullwalk/hullwalk.h"
#include "hullwalk/hullwalk.hpp"

struct HullwalkWorld {
  std::shared_ptr<hullwalk::World> shared;
  std::vector<std::uint8_t> saved{};
};

namespace hullwalk::c {

static_assert(static_cast<int>(Error::chases_itself) == HULLWALK_ERROR_CHASES_ITSELF);
static_assert(static_cast<int>(Status::error) == HULLWALK_FAILED);

inline HullwalkError to_c(Error error) { return static_cast<HullwalkError>(error); }
inline HullwalkError to_c(HullwalkError error) { return error; }
inline HullwalkPoint to_c(Point point) { return {point.x.raw(), point.y.raw()}; }

inline Point from_c(HullwalkPoint point) {
  return {Fixed::from_raw(point.x), Fixed::from_raw(point.y)};
}
inline Rect from_c(const HullwalkRect& rect) {
  return {Fixed::from_raw(rect.x0), Fixed::from_raw(rect.y0), Fixed::from_raw(rect.x1),
          Fixed::from_raw(rect.y1)};
}
inline Traveller from_c(const HullwalkTraveller& unit) {
  return {from_c(unit.at), Fixed::from_raw(unit.radius), {unit.movement}};
}
Query from_c(const HullwalkQuery& query);
std::function<void(const SelfCheckFailure&)> from_c(HullwalkOnFailure callback, void* context);

/// These return nothing if a choice is out of range. The caller converts the planner.
std::optional<RouteOptions> from_c(const HullwalkPathOptions& options);
std::optional<Parallelism> from_c(const HullwalkParallelism& parallelism);

void copy_points(std::span<const Point> points, std::vector<HullwalkPoint>& into);
/// The result points into `storage`.
HullwalkPath to_c(Status status, std::span<const Point> points, std::uint64_t work,
                  std::vector<HullwalkPoint>& storage);

template <class Options>
Options or_default(const Options* options) {
  return options != nullptr ? *options : Options{};
}

/// Whether a number names a member of an enumeration that ends with `last`.
template <class Choice>
bool is_valid_choice(std::int32_t number, Choice last) {
  return number >= 0 && number <= static_cast<std::int32_t>(last);
}

/// Whether a pointer and a count describe an array. An empty array may be null.
inline bool is_array(const void* first, std::size_t count) {
  return first != nullptr || count == 0;
}

/// Makes the call unless a needed pointer is null, and turns an exception into an error code.
template <class Call, class... Pointers>
HullwalkError guarded(const Call& call, Pointers... needed) noexcept {
  if ((!needed || ...)) return HULLWALK_ERROR_NULL_POINTER;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  try {
    return to_c(call());
  } catch (const std::exception&) {
    return HULLWALK_ERROR_OUT_OF_RESOURCES;
  }
#else
  return to_c(call());
#endif
}

/// Passes a result's value to `take` if it has one, and returns the result's error.
template <class Value, class Take>
Error with_value(Result<Value> result, const Take& take) {
  if (result) take(*result);
  return result.error();
}

}  // namespace hullwalk::c

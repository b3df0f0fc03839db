// How the engine reports errors. It returns them, and throws no exceptions of its own.

#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

namespace hullwalk {

/// Why a call was refused. A refused call changes nothing.
enum class Error : std::uint8_t {
  none,                      ///< The call succeeded.
  bad_world_size,            ///< A side of the world is not from 1 to kMaxWorldSide cells.
  coordinate_out_of_range,   ///< A coordinate is not from kMinCoordinate to kMaxCoordinate.
  radius_out_of_range,       ///< A query's radius is not from 0 to kMaxRadius.
  margin_out_of_range,       ///< A search margin is 0 or less, or above 4096 cells.
  empty_rectangle,           ///< A rectangle does not have x0 < x1 and y0 < y1.
  stale_id,                  ///< An id or a ticket names nothing, or no longer does.
  self_check_failed,         ///< The engine found its own result wrong. See SelfCheckFailure.
  range_out_of_range,        ///< Query::range is not from 0 to 4096 cells.
  too_many_classes,          ///< The world has kMaxClasses movement classes already.
  unit_radius_out_of_range,  ///< A unit's radius is 0 or less, or above kMaxUnitRadius.
  speed_out_of_range,        ///< A unit's speed is not from kMinSpeed to kMaxSpeed.
  too_many_units,            ///< The crowd has kMaxUnits units already.
  damaged_save,              ///< A saved crowd or world is cut short or corrupt.
  newer_save,                ///< A save comes from a newer version of the engine.
  save_of_another_world,     ///< A saved crowd does not fit this world's size or classes.
  turn_out_of_range,         ///< A turn rate or an acceleration is below 0 or above 4.
  chases_itself,             ///< A unit was told to chase itself.
};

/// Returns an English sentence for an error, for logs. The text is never freed.
std::string_view describe(Error error);

/// Holds either a value or the Error that says why there is none. Test it before you use the value,
/// as you would a std::optional.
template <class T>
class [[nodiscard]] Result {
 public:
  /// Makes a successful result.
  Result(T value) : value_(std::move(value)) {}
  /// Makes a failed result. The error must not be Error::none.
  Result(Error error) : error_(error) { assert(error != Error::none); }

  /// True if there is a value.
  explicit operator bool() const { return value_.has_value(); }
  /// Returns the error, or Error::none if there is a value.
  Error error() const { return error_; }

  /// These access the value. Using them on a failed result is undefined behaviour.
  T& operator*() & { return *value_; }
  const T& operator*() const& { return *value_; }
  T operator*() && { return std::move(*value_); }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }

 private:
  std::optional<T> value_;
  Error error_ = Error::none;
};

}  // namespace hullwalk

#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

namespace hullwalk {

/// Why a call was refused. A refused call changes nothing.
enum class Error : std::uint8_t {
  none,
  bad_world_size,
  coordinate_out_of_range,
  radius_out_of_range,
  margin_out_of_range,
  empty_rectangle,
  stale_id,
  self_check_failed,
  range_out_of_range,
  too_many_classes,
  unit_radius_out_of_range,
  speed_out_of_range,
  too_many_units,
  damaged_save,
  newer_save,
  save_of_another_world,
};

std::string_view describe(Error error);

/// A value, or the reason why there is none.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(error) { assert(error != Error::none); }

  explicit operator bool() const { return value_.has_value(); }
  Error error() const { return error_; }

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

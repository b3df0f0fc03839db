#pragma once

#include <algorithm>
#include <array>
#include <span>

namespace hullwalk::detail {

/// The least few of the values that it is given, in order. It never allocates.
template <class Value, std::size_t Capacity>
class LeastFew {
 public:
  void limit_to(std::size_t most) { most_ = std::min(most, Capacity); }
  bool would_keep(const Value& value) const {
    return count_ < most_ || value < values_[count_ - 1];
  }

  void add(const Value& value) {
    if (!would_keep(value)) return;
    std::size_t place = count_ < most_ ? count_++ : count_ - 1;
    for (; place > 0 && value < values_[place - 1]; --place) values_[place] = values_[place - 1];
    values_[place] = value;
  }

  bool empty() const { return count_ == 0; }
  std::size_t size() const { return count_; }
  const Value* begin() const { return values_.data(); }
  const Value* end() const { return values_.data() + count_; }
  /// A change to a value must keep its place in the order.
  Value* begin() { return values_.data(); }
  Value* end() { return values_.data() + count_; }
  const Value& back() const { return values_[count_ - 1]; }

 private:
  std::array<Value, Capacity> values_{};
  std::size_t count_ = 0;
  std::size_t most_ = Capacity;
};

}  // namespace hullwalk::detail

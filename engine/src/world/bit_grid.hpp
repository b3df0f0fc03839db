#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace hullwalk::detail {

/// Lines of bits that are scanned 64 at a time. Ranges exclude their end.
class BitGrid {
 public:
  BitGrid(std::int32_t line_length, std::int32_t line_count);

  void fill(std::int32_t line, std::int32_t begin, std::int32_t end, bool value);

  bool test(std::int32_t line, std::int32_t position) const {
    return ((words_[word_index(line, position)] >> (position & 63)) & 1U) != 0;
  }

  void set(std::int32_t line, std::int32_t position) {
    words_[word_index(line, position)] |= std::uint64_t{1} << (position & 63);
  }

  /// The 32 bits from a position that is a multiple of 32.
  std::uint32_t half_word(std::int32_t line, std::int32_t position) const {
    return static_cast<std::uint32_t>(words_[word_index(line, position)] >> (position & 63));
  }

  std::size_t bytes() const { return words_.size() * sizeof(std::uint64_t); }

  /// Calls visit(first, past_last) for each run of set bits, cut to the range.
  template <class Visitor>
  void for_each_run(std::int32_t line, std::int32_t begin, std::int32_t end,
                    const Visitor& visit) const {
    while ((begin = find(line, begin, end, true)) < end) {
      const std::int32_t run_end = find(line, begin, end, false);
      visit(begin, run_end);
      begin = run_end;
    }
  }

 private:
  std::size_t word_index(std::int32_t line, std::int32_t position) const {
    return static_cast<std::size_t>(line) * words_per_line_ +
           static_cast<std::size_t>(position >> 6);
  }

  /// The first position in the range that holds `value`, or `end`.
  std::int32_t find(std::int32_t line, std::int32_t begin, std::int32_t end, bool value) const {
    for (; begin < end; begin = (begin | 63) + 1) {
      const std::uint64_t word = words_[word_index(line, begin)];
      const std::uint64_t ahead = (value ? word : ~word) >> (begin & 63);
      if (ahead != 0) return std::min(end, begin + std::countr_zero(ahead));
    }
    return end;
  }

  std::size_t words_per_line_;
  std::vector<std::uint64_t> words_;
};

}  // namespace hullwalk::detail

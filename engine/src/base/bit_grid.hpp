#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace hullwalk::detail {

/// A grid of bits, stored line by line and scanned 64 at a time. Every range excludes its end.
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

  /// Returns the 32 bits that start at `position`, which must be a multiple of 32.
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

  /// Calls visit(line, first, past_last) for each run of set bits in a range of lines.
  template <class Visitor>
  void for_each_run_in(std::int32_t line, std::int32_t past_line, std::int32_t begin,
                       std::int32_t end, const Visitor& visit) const {
    if (end - begin >= 64) {
      for (; line < past_line; ++line)
        for_each_run(line, begin, end, [&](std::int32_t a, std::int32_t b) { visit(line, a, b); });
    }
    if (begin >= end || line >= past_line) return;
    // Most windows are narrower than 64 bits, so each of their lines is shifted into one word.
    const std::uint64_t mask = (std::uint64_t{1} << (end - begin)) - 1;
    const std::int32_t shift = begin & 63;
    const std::size_t second = word_index(0, end - 1) - word_index(0, begin);
    for (std::size_t word = word_index(line, begin); line < past_line;
         ++line, word += words_per_line_) {
      std::uint64_t bits =
          (words_[word] >> shift | words_[word + second] << 1U << (63 - shift)) & mask;
      while (bits != 0) {
        const std::uint64_t carried = bits + (bits & (~bits + 1));
        visit(line, begin + std::countr_zero(bits), begin + std::countr_zero(carried));
        bits &= carried;
      }
    }
  }

  /// Whether no bit is set in a window that is from 1 to 63 bits wide.
  bool is_clear(std::int32_t line, std::int32_t past_line, std::int32_t begin,
                std::int32_t end) const {
    const std::size_t second = word_index(0, end - 1) - word_index(0, begin);
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    for (std::size_t word = word_index(line, begin); line < past_line;
         ++line, word += words_per_line_) {
      low |= words_[word];
      high |= words_[word + second];
    }
    const std::int32_t shift = begin & 63;
    return ((low >> shift | high << 1U << (63 - shift)) << (64 - (end - begin))) == 0;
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

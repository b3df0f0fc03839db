#pragma once

// The encoding of saves: a header, whole numbers as zigzag varints, and a checksum.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "base/scramble.hpp"
#include "hullwalk/error.hpp"
#include "hullwalk/fixed.hpp"

namespace hullwalk::detail {

/// Seven letters that name the format, and its version.
using SaveHeader = std::array<std::uint8_t, 8>;

inline constexpr std::int64_t kMaxCount = 0xFFFFFFFF;
inline constexpr std::int64_t kMaxMagnitude = std::int64_t{1} << 60;

inline std::uint64_t checksum_of(std::span<const std::uint8_t> bytes) {
  std::uint64_t sum = 0;
  for (const std::uint8_t byte : bytes) sum = (sum ^ byte) * 0x100000001B3 + 1;
  return scrambled(sum);
}

class SaveWriter {
 public:
  explicit SaveWriter(const SaveHeader& header) : bytes_(header.begin(), header.end()) {}

  /// Seven bits to a byte, lowest first, with the sign in the lowest bit.
  void operator()(std::int64_t value) {
    std::uint64_t bits =
        static_cast<std::uint64_t>(value) << 1U ^ static_cast<std::uint64_t>(value >> 63);
    for (; bits >= 0x80; bits >>= 7U) bytes_.push_back(static_cast<std::uint8_t>(bits | 0x80U));
    bytes_.push_back(static_cast<std::uint8_t>(bits));
  }

  std::vector<std::uint8_t> finish() {
    const std::uint64_t checksum = checksum_of(bytes_);
    for (unsigned shift = 0; shift < 64; shift += 8)
      bytes_.push_back(static_cast<std::uint8_t>(checksum >> shift));
    return std::move(bytes_);
  }

 private:
  std::vector<std::uint8_t> bytes_;
};

struct SaveHasher {
  std::uint64_t sum = 0;

  void operator()(std::int64_t value) {
    sum = (std::rotl(sum, 23) ^ static_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15 + 1;
  }
  std::uint64_t finish() const { return scrambled(sum); }
};

/// Hands each number to a SaveWriter or a SaveHasher.
template <class Sink>
struct Encoder {
  Sink& sink;

  std::int64_t number(std::int64_t value, std::int64_t /*least*/, std::int64_t /*most*/) {
    sink(value);
    return value;
  }
  void list(const auto& all, const auto& encode, std::size_t /*most*/ = 0) {
    sink(static_cast<std::int64_t>(all.size()));
    for (const auto& one : all) encode(one);
  }
  void map(const auto& all, const auto& encode) {
    list(all, [&](const auto& entry) {
      sink(entry.first);
      encode(entry.second);
    });
  }
};

/// Reads fields. After the first error it returns only minimum values and empty lists.
struct Decoder {
  std::span<const std::uint8_t> rest;
  std::uint8_t version = 0;
  bool is_valid = true;

  /// Takes a save of this header's version, or of an earlier one.
  static Result<Decoder> open(std::span<const std::uint8_t> bytes, const SaveHeader& header) {
    constexpr std::size_t kChecksumBytes = 8;
    if (bytes.size() < header.size() + kChecksumBytes ||
        !std::equal(header.begin(), header.end() - 1, bytes.begin()))
      return Error::damaged_save;
    const std::uint8_t saved_version = bytes[header.size() - 1];
    if (saved_version > header.back()) return Error::newer_save;
    const std::span<const std::uint8_t> body = bytes.first(bytes.size() - kChecksumBytes);
    std::uint64_t checksum = 0;
    for (std::size_t i = bytes.size(); i-- > body.size();) checksum = checksum << 8U | bytes[i];
    if (checksum != checksum_of(body) || saved_version == 0) return Error::damaged_save;
    return Decoder{body.subspan(header.size()), saved_version};
  }

  bool is_whole() const { return is_valid && rest.empty(); }

  std::int64_t number(std::int64_t /*old*/, std::int64_t least, std::int64_t most) {
    std::uint64_t bits = 0;
    bool goes_on = true;
    for (unsigned shift = 0; goes_on && shift < 63 && !rest.empty(); shift += 7) {
      bits |= std::uint64_t{rest.front() & 0x7FU} << shift;
      goes_on = rest.front() >= 0x80;
      rest = rest.subspan(1);
    }
    const auto value =
        static_cast<std::int64_t>(bits >> 1U) ^ -static_cast<std::int64_t>(bits & 1U);
    is_valid = is_valid && !goes_on && value >= least && value <= most;
    return is_valid ? value : least;
  }
  std::int64_t count(std::size_t most = SIZE_MAX) {
    return number(0, 0, static_cast<std::int64_t>(std::min(most, rest.size())));
  }
  void list(auto& all, const auto& decode, std::size_t most = SIZE_MAX) {
    for (std::int64_t left = count(most); left > 0 && is_valid; --left) decode(all.emplace_back());
  }
  void map(auto& all, const auto& decode) {
    for (std::int64_t left = count(); left > 0 && is_valid; --left) {
      const auto [entry, is_new] =
          all.try_emplace(static_cast<std::uint32_t>(number(0, 0, kMaxCount)));
      is_valid = is_valid && is_new;
      decode(entry->second);
    }
  }
};

/// Reads or writes a field of any integer, enum or Fixed type, which must be in this range.
template <class Codec, class Value>
void code_field(Codec& codec, Value& value, std::int64_t least, std::int64_t most) {
  using Plain = std::remove_const_t<Value>;
  if constexpr (std::is_same_v<Plain, Fixed>) {
    const std::int64_t raw = codec.number(value.raw(), least, most);
    if constexpr (!std::is_const_v<Value>) value = Fixed::from_raw(raw);
  } else {
    const std::int64_t raw = codec.number(static_cast<std::int64_t>(value), least, most);
    if constexpr (!std::is_const_v<Value>) value = static_cast<Plain>(raw);
  }
}

}  // namespace hullwalk::detail

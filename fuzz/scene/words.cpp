#include "scene/words.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace hullwalk::farm {
namespace {

bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r'; }

template <class Integer>
bool read_integer(std::string_view word, Integer& value) {
  if (word.starts_with('+')) word.remove_prefix(1);
  const char* end = word.data() + word.size();
  const auto result = std::from_chars(word.data(), end, value);
  return result.ec == std::errc{} && result.ptr == end;
}

}  // namespace

bool Words::at_end() {
  while (!rest_.empty() && is_space(rest_.front())) rest_.remove_prefix(1);
  return rest_.empty();
}

std::string_view Words::next() {
  if (at_end()) return {};
  std::size_t length = 0;
  while (length < rest_.size() && !is_space(rest_[length])) ++length;
  const std::string_view word = rest_.substr(0, length);
  rest_.remove_prefix(length);
  return word;
}

std::string_view Words::take_rest() {
  if (at_end()) return {};
  std::string_view text = rest_;
  rest_ = {};
  while (is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view Words::required(std::string_view what) {
  const std::string_view word = next();
  if (word.empty()) complain(std::string(what) + " is missing");
  return word;
}

void Words::reject(std::string_view what, std::string_view word, const std::string& wanted) {
  const bool comma = word.find(',') != std::string_view::npos;
  complain(std::string(what) + " must be " + wanted + ", not " + in_quotes(word) +
           (comma ? " (decimals take a point, and spaces part the numbers)" : ""));
}

Coord Words::number(std::string_view what, Coord lowest, Coord highest) {
  const std::string_view word = required(what);
  const std::optional<Coord> value = parse_decimal(word);
  if (value && *value >= lowest && *value <= highest) return *value;
  reject(what, word, "a number from " + decimal(lowest) + " to " + decimal(highest));
  return lowest;
}

Coord Words::whole_cells(std::string_view what, Coord lowest, Coord highest) {
  const Coord value = number(what, lowest, highest);
  if (value % kCell != 0) reject(what, decimal(value), "a whole number of cells");
  return round_down(value, kCell);
}

std::uint64_t Words::count(std::string_view what) {
  const std::string_view word = required(what);
  std::uint64_t value = 0;
  if (read_integer(word, value)) return value;
  // As %g and %f print one: 1e+06 or 200.000.
  Words again(word);
  const double figure = again.figure(what).value;
  if (again.failed() || figure != std::floor(figure))
    reject(what, word, "a whole number, 0 or more");
  return failed() ? 0 : static_cast<std::uint64_t>(figure);
}

Figure Words::figure(std::string_view what) {
  // Doubles hold no more, and no length needs more.
  constexpr int kMostDecimals = 12;
  constexpr double kLongest = 1e12;
  const std::string word = lower_case(required(what));
  std::string_view digits = std::string_view(word).substr(0, word.find('e'));
  std::int16_t exponent = 0;
  bool valid = digits.size() == word.size() ||
               read_integer(std::string_view(word).substr(digits.size() + 1), exponent);
  // printf keeps the sign of what it rounds to zero.
  const bool is_negative = digits.starts_with('-');
  if (is_negative || digits.starts_with('+')) digits.remove_prefix(1);
  valid = valid && digits.size() < 100 && !digits.empty() && digits != ".";

  double mantissa = 0;
  int decimals = -1;
  for (const char c : digits) {
    if (c == '.' && decimals < 0) {
      decimals = 0;
    } else {
      valid = valid && c >= '0' && c <= '9';
      mantissa = mantissa * 10 + (c - '0');
      if (decimals >= 0) ++decimals;
    }
  }
  decimals = std::clamp(std::max(decimals, 0) - exponent, -200, 200);
  const double scale = std::pow(10.0, std::abs(decimals));
  const double value = decimals < 0 ? mantissa * scale : mantissa / scale;
  if (valid && value <= (is_negative ? 0 : kLongest))
    return {value, std::clamp(decimals, 0, kMostDecimals)};
  reject(what, word, "a length, 0 or more");
  return {};
}

void Words::expect_end() {
  if (!at_end()) complain("unexpected " + in_quotes(next()) + " at the end of the line");
}

void Words::complain(const std::string& problem) {
  if (problem_.empty()) problem_ = problem;
}

std::vector<std::string_view> parts_of(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t begin = 0; begin <= text.size(); begin += parts.back().size() + 1)
    parts.push_back(text.substr(begin, text.find(separator, begin) - begin));
  return parts;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  std::string shown = "'";
  for (const char c : text.substr(0, kLongest)) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x20 && byte < 0x7F) {
      shown += c;
    } else {
      constexpr std::string_view kHex = "0123456789abcdef";
      shown += {'\\', 'x', kHex[byte / 16], kHex[byte % 16]};
    }
  }
  return shown + (text.size() > kLongest ? "...'" : "'");
}

bool is_printable(std::string_view text) {
  return std::none_of(text.begin(), text.end(),
                      [](char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7F; });
}

}  // namespace hullwalk::farm

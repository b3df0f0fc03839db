#include "report/plain_text.hpp"

#include <utf8.h>

#include <fmt/format.h>
#include <iterator>

namespace hullwalk::farm {

std::string printable(std::string_view text) {
  constexpr char32_t kReplacement = 0xFFFD;
  std::string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
  std::string result;
  for (auto next = valid.begin(); next != valid.end();) {
    const char32_t code = utf8::next(next, valid.end());
    const bool is_control =
        (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7F && code < 0xA0);
    // XML allows neither of the last two.
    utf8::append(is_control || code == 0xFFFE || code == 0xFFFF ? kReplacement : code,
                 std::back_inserter(result));
  }
  return result;
}

std::string as_text_or_hex(std::string_view bytes) {
  constexpr std::size_t kBytesInARow = 16;
  if (printable(bytes) == bytes) return std::string(bytes);
  std::string dump;
  for (std::size_t offset = 0; offset < bytes.size(); offset += kBytesInARow) {
    std::string hex;
    std::string text;
    for (const char byte : bytes.substr(offset, kBytesInARow)) {
      hex += fmt::format(" {:02x}", static_cast<unsigned char>(byte));
      text += byte >= ' ' && byte <= '~' ? byte : '.';
    }
    dump += fmt::format("{:04x}:{:<48}  {}\n", offset, hex, text);
  }
  return dump;
}

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string counted(std::uint64_t number, const std::string& noun) {
  return with_commas(number) + " " + noun + (number == 1 ? "" : "s");
}

}  // namespace hullwalk::farm

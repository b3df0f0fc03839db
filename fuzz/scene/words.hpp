#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/decimal.hpp"
#include "scene/path_query.hpp"

namespace hullwalk::farm {

/// Reads one line word by word. It keeps the first complaint and returns harmless values after it,
/// because `hullwalk-subject` must build where there are no exceptions.
class Words {
 public:
  explicit Words(std::string_view line) : rest_(line) {}

  bool at_end();
  /// Empty at the end of the line.
  std::string_view next();
  /// All that is left, trimmed.
  std::string_view take_rest();

  Coord number(std::string_view what, Coord lowest, Coord highest);
  Coord coordinate(std::string_view what) { return number(what, kLowestCoord, kHighestCoord); }
  /// A number that must have no fraction; still times kCell.
  Coord whole_cells(std::string_view what, Coord lowest, Coord highest);
  std::uint64_t count(std::string_view what);
  Figure figure(std::string_view what);
  void expect_end();

  void complain(const std::string& problem);
  const std::string& problem() const { return problem_; }
  bool failed() const { return !problem_.empty(); }

 private:
  std::string_view required(std::string_view what);
  void reject(std::string_view what, std::string_view word, const std::string& wanted);

  std::string_view rest_;
  std::string problem_;
};

/// An empty text has one part, which is empty.
std::vector<std::string_view> parts_of(std::string_view text, char separator);

std::string lower_case(std::string_view text);
/// It has no control characters.
bool is_printable(std::string_view text);

/// Foreign text for a message: in quotes, short, and with no control characters.
std::string in_quotes(std::string_view text);

}  // namespace hullwalk::farm

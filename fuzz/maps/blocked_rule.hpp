#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hullwalk::farm {

/// The words of `--blocked`: terms with commas between them, of which a blocked cell fits one. With
/// `not` before them, it fits none.
class BlockedRule {
 public:
  explicit BlockedRule(std::string_view words);

  bool is_default() const { return terms_.empty(); }
  bool is_negated() const { return is_negated_; }
  /// In lower case.
  const std::vector<std::string>& terms() const { return terms_; }

 private:
  bool is_negated_ = false;
  std::vector<std::string> terms_;
};

/// None if the whole text is no number.
std::optional<double> number_in(std::string_view text);

/// A term such as `3`, `-1` or `10-20`.
struct NumberRange {
  double least;
  double most;

  static std::optional<NumberRange> of(std::string_view term);
  bool holds(double value) const { return least <= value && value <= most; }
};

}  // namespace hullwalk::farm

// Traits as a greeting and `--traits` spell them.

#pragma once

#include <string>
#include <string_view>
#include <vector>
#include "scene/traits.hpp"

namespace hullwalk::farm {

/// What a list of words such as "edits moves=8 optimal=1" comes to.
struct TraitReading {
  Traits traits{};
  /// The words that are no traits.
  std::vector<std::string> unknown{};
  /// A sentence for each trait that has no meaning under the movement rules, and so is left out.
  std::vector<std::string> left_out{};
  /// Empty unless a value is wrong, or the traits contradict each other.
  std::string problem{};
};

/// Of two values for one trait the later holds. What the traits imply is filled in.
TraitReading read_traits(std::string_view words);

/// The words that read back as these traits.
std::vector<std::string> trait_words(const Traits& traits);
std::string to_text(const Traits& traits);

}  // namespace hullwalk::farm

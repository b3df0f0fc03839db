#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scene/traits.hpp"

namespace hullwalk::farm {

/// A subject's first line.
struct Greeting {
  std::string name{};
  Traits traits{};
  std::vector<std::string> unknown_traits{};
  /// Why the line is no greeting; empty if it is one.
  std::string problem{};
  /// Why some of its traits are left out.
  std::vector<std::string> left_out{};
};

Greeting parse_greeting(std::string_view line, std::string_view more_traits = {});
std::string format_greeting(std::string_view name, const Traits& traits);

}  // namespace hullwalk::farm

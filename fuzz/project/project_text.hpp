#pragma once

#include <string>

#include "project/project.hpp"

namespace hullwalk::farm {

/// A first hullwalk.toml, with comments on what else it can hold.
std::string starter_text(const Project& project);

}  // namespace hullwalk::farm

#pragma once

#include <string>

#include "hullwalk/walk.hpp"

namespace hullwalk::detail {

/// The world and one query as a scene file.
std::string write_reproducer(const World& world, const Query& query, const WalkOptions& options);

}  // namespace hullwalk::detail

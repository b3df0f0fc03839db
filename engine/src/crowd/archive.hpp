#pragma once

#include "crowd/state.hpp"

namespace hullwalk::detail {

/// The same bytes on every machine, with a version and a checksum.
std::vector<std::uint8_t> save_crowd(const CrowdState& state, const WorldData& world);

/// Refuses whatever a crowd in this world could not have saved.
Error load_crowd(std::span<const std::uint8_t> bytes, const WorldData& world, CrowdState& state);

std::uint64_t hash_crowd(const CrowdState& state);

}  // namespace hullwalk::detail

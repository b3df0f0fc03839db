#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/codec.hpp"
#include "crowd/state.hpp"
#include "world/world_data.hpp"

namespace hullwalk::detail {

std::vector<std::uint8_t> save_crowd(const CrowdState& state, const WorldChanges& changes,
                                     const WorldData& world);
Error load_crowd(std::span<const std::uint8_t> bytes, const WorldData& world, CrowdState& state,
                 WorldChanges& changes);
std::uint64_t hash_crowd(const CrowdState& state, const WorldChanges& changes);

/// Reads what follows the world's size in a save of version 1.
void read_version_1(Decoder& decoder, CrowdState& state);

}  // namespace hullwalk::detail

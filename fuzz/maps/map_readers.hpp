#pragma once

#include <filesystem>

#include "maps/blocked_rule.hpp"
#include "maps/cell_mask.hpp"

namespace hullwalk::farm {

// Each throws InputError, which names the file.

CellMask read_png_map(const std::filesystem::path& file, const BlockedRule& rule);
CellMask read_netpbm_map(const std::filesystem::path& file, const BlockedRule& rule);
CellMask read_csv_map(const std::filesystem::path& file, const BlockedRule& rule);
CellMask read_tmx_map(const std::filesystem::path& file, const BlockedRule& rule);
CellMask read_tiled_json_map(const std::filesystem::path& file, const BlockedRule& rule);

}  // namespace hullwalk::farm

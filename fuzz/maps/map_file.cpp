#include "maps/map_file.hpp"

#include <fmt/format.h>

#include <map>

#include "base/errors.hpp"
#include "maps/map_readers.hpp"
#include "scene/files/moving_ai.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

using MapReader = CellMask (*)(const std::filesystem::path&, const BlockedRule&);

/// Null for a Moving AI map, which may have any name.
MapReader reader_of(const std::filesystem::path& file) {
  static const std::map<std::string, MapReader> readers{
      {".png", read_png_map},    {".pgm", read_netpbm_map},     {".pbm", read_netpbm_map},
      {".ppm", read_netpbm_map}, {".csv", read_csv_map},        {".tsv", read_csv_map},
      {".tmx", read_tmx_map},    {".tmj", read_tiled_json_map}, {".json", read_tiled_json_map}};
  const auto found = readers.find(lower_case(file.extension().string()));
  return found == readers.end() ? nullptr : found->second;
}

}  // namespace

Scene MapFile::load() const {
  const MapReader read = reader_of(path);
  // A Moving AI map says itself what is blocked, so one option can serve a mixed list.
  if (read == nullptr) return load_map(path);
  const CellMask mask = read(path, BlockedRule(blocked));
  if (mask.blocked_count() == mask.cell_count())
    throw InputError(path.string() +
                     ": every cell is blocked; say with --blocked what is an obstacle");
  if (mask.blocked_count() == 0)
    fmt::print(stderr, "warning: {}: no cell is blocked; --blocked says what is an obstacle\n",
               path.string());
  return mask.to_scene();
}

bool is_map_file(const std::filesystem::path& file) {
  return reader_of(file) != nullptr || lower_case(file.extension().string()) == ".map";
}

std::string to_moving_ai(const Scene& map) {
  const auto cells = [](Coord length) { return static_cast<std::size_t>(length / kCell); };
  std::vector<std::string> rows(cells(map.size.y), std::string(cells(map.size.x), '.'));
  for (const Edit* block : every<Edit>(map)) {
    const Box& box = block->box;
    for (std::size_t y = cells(box.y0); y < cells(box.y1); ++y)
      rows[y].replace(cells(box.x0), cells(box.x1 - box.x0), cells(box.x1 - box.x0), '@');
  }
  return fmt::format("type octile\nheight {}\nwidth {}\nmap\n{}\n", rows.size(), cells(map.size.x),
                     fmt::join(rows, "\n"));
}

}  // namespace hullwalk::farm

#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "maps/blocked_rule.hpp"
#include "maps/cell_mask.hpp"

namespace hullwalk::farm {

/// A map of the Tiled editor, as far as obstacles go. Its two file formats are read into this.
struct TiledMap {
  /// The terms of `--blocked` that a thing fits, such as "layer=walls", "property=solid" or
  /// "class=tree".
  using Labels = std::set<std::string>;

  /// A rectangle of tiles. A finite map has one for each layer.
  struct Chunk {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t width = 0;
    std::int64_t height = 0;
    /// Global tile ids, with the flags for flipping in their top bits; zero for no tile.
    std::vector<std::uint32_t> tiles{};
  };

  /// In pixels.
  struct Object {
    Labels labels{};
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
    /// In degrees, clockwise round x, y.
    double rotation = 0;
    std::uint32_t tile = 0;
    bool is_ellipse = false;
    /// Its shape is then in another file.
    bool is_of_a_template = false;
    /// From x, y.
    std::vector<std::array<double, 2>> polygon{};
  };

  struct Layer {
    /// With those of the groups that it is in.
    Labels labels{};
    std::array<double, 2> offset{};
    std::vector<Chunk> chunks{};
    std::vector<Object> objects{};
  };

  std::filesystem::path file;
  std::string orientation{};
  bool is_infinite = false;
  std::int64_t width = 0;
  std::int64_t height = 0;
  double tile_width = 0;
  double tile_height = 0;
  std::vector<Layer> layers{};
  /// By global id.
  std::map<std::uint32_t, Labels> tiles{};
  /// Why tilesets that it names could not be read.
  std::vector<std::string> missing{};

  CellMask to_mask(const BlockedRule& rule) const;
  [[noreturn]] void fail(const std::string& cause) const;
};

void add_label(TiledMap::Labels& labels, const std::string& kind, const std::string& name);
/// A property is `property=NAME=VALUE`, and unless it is false or zero, `property=NAME` too.
void add_property(TiledMap::Labels& labels, const std::string& name, const std::string& value);

/// Tiles in base64, compressed by zlib, gzip, zstd or not at all.
std::vector<std::uint32_t> decode_tiles(const TiledMap& map, const TiledMap::Chunk& chunk,
                                        const std::string& base64, const std::string& compression);

// A map in either format may name a tileset in the other.
void read_tileset_file(TiledMap& map, const std::string& source, std::uint32_t first_id);
void read_xml_tileset(TiledMap& map, const std::filesystem::path& file, std::uint32_t first_id);
void read_json_tileset(TiledMap& map, const std::filesystem::path& file, std::uint32_t first_id);

/// The file as UTF-8.
std::string text_of_file(const std::filesystem::path& file);

}  // namespace hullwalk::farm

// Which cells of a Tiled map are blocked.

#include "maps/tiled_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <optional>

#include "base/errors.hpp"
#include "scene/files/text_lines.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

using Labels = TiledMap::Labels;
using Pixels = std::array<double, 2>;

constexpr std::uint32_t kTileIdBits = 0x0FFFFFFF;

Labels all_labels(const TiledMap& map) {
  Labels all;
  for (const auto& [id, labels] : map.tiles) all.insert(labels.begin(), labels.end());
  for (const TiledMap::Layer& layer : map.layers) {
    all.insert(layer.labels.begin(), layer.labels.end());
    for (const TiledMap::Object& object : layer.objects)
      all.insert(object.labels.begin(), object.labels.end());
  }
  return all;
}

/// The labels and the tiles that a rule names.
class TiledChoice {
 public:
  TiledChoice(const TiledMap& map, const BlockedRule& rule) : map_(map) {
    const Labels present = all_labels(map);
    for (const std::string& term : rule.terms()) {
      const auto range =
          NumberRange::of(term.starts_with("tile=") ? term.substr(term.find('=') + 1) : term);
      if (range) {
        ids_.push_back(*range);
      } else if (!choose(present, term)) {
        refuse(present, "nothing in it is called " + in_quotes(term));
      }
    }
    if (!rule.is_default()) return;
    for (const char* name : {"collision", "collisions", "collides", "collidable", "blocked",
                             "blocking", "obstacle", "obstacles", "solid", "wall", "walls"})
      choose(present, name);
    for (const char* label : {"property=walkable=false", "property=passable=false"})
      choose(present, label);
    if (chosen_.empty())
      refuse(present, "no layer or property in it has a usual name for obstacles");
  }

  bool takes(const Labels& labels) const {
    return std::any_of(chosen_.begin(), chosen_.end(),
                       [&](const std::string& label) { return labels.contains(label); });
  }

  bool takes_tile(std::uint32_t flagged_id) const {
    const std::uint32_t id = flagged_id & kTileIdBits;
    const auto tile = map_.tiles.find(id);
    return id != 0 && ((tile != map_.tiles.end() && takes(tile->second)) ||
                       std::any_of(ids_.begin(), ids_.end(),
                                   [&](const NumberRange& range) { return range.holds(id); }));
  }

 private:
  /// A bare name may be of any kind.
  bool choose(const Labels& present, const std::string& term) {
    bool is_there = false;
    for (const std::string& label : {term, "layer=" + term, "property=" + term, "class=" + term}) {
      if (present.contains(label)) chosen_.insert(label);
      is_there = is_there || present.contains(label);
    }
    // A missing tileset might have had it on other tiles.
    const bool is_of_tiles =
        is_there && !present.contains("layer=" + term) && !term.starts_with("layer=");
    if (is_of_tiles && !map_.missing.empty()) map_.fail(map_.missing.front());
    return is_there;
  }

  [[noreturn]] void refuse(const Labels& present, const std::string& cause) const {
    constexpr std::size_t kMostListed = 30;
    std::vector<std::string> listed;
    for (const std::string& label : present) {
      if (listed.size() < kMostListed) listed.push_back(in_quotes(label));
    }
    map_.fail(fmt::format("{}; --blocked takes tile=FIRST-LAST, or any of {}{}", cause,
                          fmt::join(listed, ", "),
                          map_.missing.empty() ? "" : "; " + map_.missing.front()));
  }

  const TiledMap& map_;
  Labels chosen_;
  std::vector<NumberRange> ids_;
};

/// In the object's own frame.
std::vector<Pixels> outline_of(const TiledMap::Object& object) {
  constexpr int kCornersOfAnEllipse = 48;
  if (!object.polygon.empty()) return object.polygon;
  // A tile hangs from its bottom left corner.
  const double top = object.tile != 0 ? -object.height : 0;
  if (!object.is_ellipse)
    return {{0, top},
            {object.width, top},
            {object.width, top + object.height},
            {0, top + object.height}};
  std::vector<Pixels> outline(kCornersOfAnEllipse);
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / kCornersOfAnEllipse;
    outline[i] = {object.width * (1 + std::cos(angle)) / 2,
                  object.height * (1 + std::sin(angle)) / 2};
  }
  return outline;
}

/// Blocks the cells whose centres it covers. `origin` is the mask's first cell in the map.
void block_object(const TiledMap& map, const TiledMap::Layer& layer, const TiledMap::Object& object,
                  const Pixels& origin, CellMask& mask) {
  if (map.orientation == "staggered" || map.orientation == "hexagonal")
    map.fail("objects cannot block the cells of a " + map.orientation +
             " map; choose layers of tiles");
  if (object.is_of_a_template)
    map.fail("an obstacle is made from a template; export the map with \"Detach templates\" on");
  // An isometric map measures both axes in the height of a tile.
  const Pixels cell{map.orientation == "isometric" ? map.tile_height : map.tile_width,
                    map.tile_height};
  if (cell[0] <= 0 || cell[1] <= 0) map.fail("its tiles have no size");
  const double turn = object.rotation * std::numbers::pi / 180;
  std::vector<Pixels> outline = outline_of(object);
  for (Pixels& p : outline) {
    p = {(layer.offset[0] + object.x + p[0] * std::cos(turn) - p[1] * std::sin(turn)) / cell[0] -
             origin[0],
         (layer.offset[1] + object.y + p[0] * std::sin(turn) + p[1] * std::cos(turn)) / cell[1] -
             origin[1]};
  }
  const auto column_at = [&](double x) {
    return static_cast<std::int64_t>(
        std::ceil(std::fmin(std::fmax(x - 0.5, 0), static_cast<double>(mask.width()))));
  };
  for (std::int64_t row = 0; row < mask.height(); ++row) {
    const double y = static_cast<double>(row) + 0.5;
    std::vector<std::int64_t> crossings;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Pixels& a = outline[i];
      const Pixels& b = outline[(i + 1) % outline.size()];
      if ((a[1] <= y) != (b[1] <= y))
        crossings.push_back(column_at(a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])));
    }
    std::sort(crossings.begin(), crossings.end());
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
      for (std::int64_t x = crossings[i]; x < crossings[i + 1]; ++x) mask.block(x, row);
    }
  }
}

/// In cells. An infinite map is as large as its chunks.
Box extent_of(const TiledMap& map) {
  std::optional<Box> extent;
  for (const TiledMap::Layer& layer : map.layers) {
    for (const TiledMap::Chunk& chunk : layer.chunks) {
      const Vec low{chunk.x, chunk.y};
      extent = extent.value_or(Box::around(low, low))
                   .including(low)
                   .including(low + Vec{chunk.width, chunk.height});
    }
  }
  return map.is_infinite && extent ? *extent : Box{0, 0, map.width, map.height};
}

void block_tiles(const TiledMap& map, const TiledMap::Chunk& chunk,
                 const std::function<bool(std::uint32_t)>& is_blocked, Vec origin, CellMask& mask) {
  if (std::ssize(chunk.tiles) != chunk.width * chunk.height || chunk.width < 0)
    map.fail(fmt::format("a layer of {} by {} cells has {} tiles", chunk.width, chunk.height,
                         chunk.tiles.size()));
  for (std::int64_t i = 0; i < std::ssize(chunk.tiles); ++i) {
    if (is_blocked(chunk.tiles[static_cast<std::size_t>(i)]))
      mask.block(chunk.x + i % chunk.width - origin.x, chunk.y + i / chunk.width - origin.y);
  }
}

}  // namespace

void TiledMap::fail(const std::string& cause) const {
  throw InputError(file.string() + ": " + cause);
}

CellMask TiledMap::to_mask(const BlockedRule& rule) const {
  const Box extent = extent_of(*this);
  CellMask mask(file, extent.x1 - extent.x0, extent.y1 - extent.y0);
  const TiledChoice choice(*this, rule);
  for (const Layer& layer : layers) {
    const bool is_whole = choice.takes(layer.labels);
    const auto is_blocked = [&](std::uint32_t tile) {
      return is_whole ? tile != 0 : choice.takes_tile(tile);
    };
    for (const Chunk& chunk : layer.chunks)
      block_tiles(*this, chunk, is_blocked, extent.low(), mask);
    for (const Object& object : layer.objects) {
      if (is_whole || choice.takes(object.labels) || choice.takes_tile(object.tile))
        block_object(*this, layer, object,
                     {static_cast<double>(extent.x0), static_cast<double>(extent.y0)}, mask);
    }
  }
  if (rule.is_negated()) mask.invert();
  return mask;
}

void add_label(Labels& labels, const std::string& kind, const std::string& name) {
  if (!name.empty()) labels.insert(kind + "=" + lower_case(name));
}

void add_property(Labels& labels, const std::string& name, const std::string& value) {
  add_label(labels, "property", name + "=" + value);
  if (lower_case(value) != "false" && value != "0") add_label(labels, "property", name);
}

void read_tileset_file(TiledMap& map, const std::string& source, std::uint32_t first_id) {
  const std::filesystem::path file = map.file.parent_path() / source;
  const std::string extension = lower_case(file.extension().string());
  try {
    (extension == ".tsj" || extension == ".json" ? read_json_tileset : read_xml_tileset)(map, file,
                                                                                         first_id);
  } catch (const InputError& error) {
    // It matters only if obstacles go by its tiles.
    map.missing.push_back(std::string("a tileset cannot be read: ") + error.what());
  }
}

std::string text_of_file(const std::filesystem::path& file) {
  std::string text;
  for (TextLines lines = TextLines::open(file); lines.advance();) text.append(lines.line()) += '\n';
  return text;
}

}  // namespace hullwalk::farm

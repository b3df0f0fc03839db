// Tiled's JSON files.

#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "maps/map_readers.hpp"
#include "maps/tiled_map.hpp"

namespace hullwalk::farm {
namespace {

using TiledJson = nlohmann::json;

const TiledJson& list_in(const TiledJson& object, const char* key) {
  static const TiledJson none = TiledJson::array();
  return object.contains(key) ? object[key] : none;
}

/// Gives `read` the file's object, and turns the library's errors into ours.
template <class Reader>
auto with_json(const std::filesystem::path& file, const Reader& read) {
  try {
    return read(TiledJson::parse(text_of_file(file), nullptr, true, true));
  } catch (const TiledJson::exception& error) {
    const std::string cause = error.what();
    throw InputError(file.string() +
                     ": this is not JSON as Tiled writes it:" + cause.substr(cause.find(']') + 1));
  }
}

void add_json_labels(TiledMap::Labels& labels, const TiledJson& node, bool type_is_class) {
  add_label(labels, "class", node.value("class", ""));
  if (type_is_class) add_label(labels, "class", node.value("type", ""));
  const auto text_of = [](const TiledJson& value) {
    return value.is_string() ? value.get<std::string>()
                             : (value.is_structured() ? "" : value.dump());
  };
  // Before Tiled 1.2 they were an object.
  for (const auto& property : list_in(node, "properties").items()) {
    const TiledJson& value = property.value();
    add_property(labels, value.is_object() ? value.value("name", "") : property.key(),
                 text_of(value.is_object() ? list_in(value, "value") : value));
  }
}

void add_json_tiles(TiledMap& map, const TiledJson& tileset, std::uint32_t first_id) {
  for (const TiledJson& tile : list_in(tileset, "tiles")) {
    if (!tile.contains("id")) continue;
    TiledMap::Labels& labels = map.tiles[first_id + tile["id"].get<std::uint32_t>()];
    add_json_labels(labels, tile, true);
    if (!list_in(list_in(tile, "objectgroup"), "objects").empty())
      add_label(labels, "property", "collision-shape");
  }
}

/// `holder` is the layer, or a chunk of it.
TiledMap::Chunk read_json_chunk(const TiledMap& map, const TiledJson& layer,
                                const TiledJson& holder) {
  TiledMap::Chunk chunk{holder.value("x", 0), holder.value("y", 0), holder.at("width").get<int>(),
                        holder.at("height").get<int>()};
  const TiledJson& data = holder.at("data");
  chunk.tiles = data.is_string() ? decode_tiles(map, chunk, data.get<std::string>(),
                                                layer.value("compression", ""))
                                 : data.get<std::vector<std::uint32_t>>();
  return chunk;
}

TiledMap::Object read_json_object(const TiledJson& node) {
  const auto number = [&](const char* name) { return node.value(name, 0.0); };
  TiledMap::Object object{{},
                          number("x"),
                          number("y"),
                          number("width"),
                          number("height"),
                          number("rotation"),
                          node.value("gid", 0U),
                          node.value("ellipse", false)};
  add_json_labels(object.labels, node, true);
  object.is_of_a_template = node.contains("template");
  for (const TiledJson& point : list_in(node, "polygon"))
    object.polygon.push_back({point.value("x", 0.0), point.value("y", 0.0)});
  return object;
}

void add_json_layers(TiledMap& map, const TiledJson& root) {
  // Each with what it inherits from its groups.
  std::vector<std::pair<const TiledJson*, TiledMap::Layer>> waiting;
  for (const TiledJson& node : root.at("layers")) waiting.emplace_back(&node, TiledMap::Layer{});
  while (!waiting.empty()) {
    const TiledJson& node = *waiting.back().first;
    TiledMap::Layer layer = std::move(waiting.back().second);
    waiting.pop_back();
    add_label(layer.labels, "layer", node.value("name", ""));
    add_json_labels(layer.labels, node, false);
    layer.offset[0] += node.value("offsetx", 0.0);
    layer.offset[1] += node.value("offsety", 0.0);
    for (const TiledJson& inner : list_in(node, "layers")) waiting.emplace_back(&inner, layer);
    for (const TiledJson& chunk : list_in(node, "chunks"))
      layer.chunks.push_back(read_json_chunk(map, node, chunk));
    if (node.contains("data")) layer.chunks.push_back(read_json_chunk(map, node, node));
    for (const TiledJson& object : list_in(node, "objects"))
      layer.objects.push_back(read_json_object(object));
    map.layers.push_back(std::move(layer));
  }
}

}  // namespace

void read_json_tileset(TiledMap& map, const std::filesystem::path& file, std::uint32_t first_id) {
  with_json(file, [&](const TiledJson& tileset) { add_json_tiles(map, tileset, first_id); });
}

CellMask read_tiled_json_map(const std::filesystem::path& file, const BlockedRule& rule) {
  return with_json(file, [&](const TiledJson& root) {
    TiledMap map{file,
                 root.value("orientation", ""),
                 root.value("infinite", false),
                 root.at("width").get<int>(),
                 root.at("height").get<int>(),
                 root.value("tilewidth", 0.0),
                 root.value("tileheight", 0.0)};
    for (const TiledJson& tileset : list_in(root, "tilesets")) {
      const std::uint32_t first_id = tileset.value("firstgid", 1U);
      if (tileset.contains("source"))
        read_tileset_file(map, tileset["source"].get<std::string>(), first_id);
      add_json_tiles(map, tileset, first_id);
    }
    add_json_layers(map, root);
    return map.to_mask(rule);
  });
}

}  // namespace hullwalk::farm

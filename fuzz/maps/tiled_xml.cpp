// Tiled's TMX and TSX files.

#include <algorithm>
#include <pugixml.hpp>

#include "base/errors.hpp"
#include "maps/map_readers.hpp"
#include "maps/tiled_map.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

pugi::xml_node load_xml(pugi::xml_document& document, const std::filesystem::path& file,
                        const char* root) {
  const std::string text = text_of_file(file);
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  const auto line =
      1 + std::count(text.begin(), text.begin() + std::min(result.offset, std::ssize(text)), '\n');
  if (!result)
    throw InputError(file.string() + ":" + std::to_string(line) + ": " + result.description());
  if (!document.child(root))
    throw InputError(file.string() + ": it has no <" + root + ">, so Tiled has not written it");
  return document.child(root);
}

void add_xml_labels(TiledMap::Labels& labels, pugi::xml_node node) {
  for (const char* name : {"class", "type"})
    add_label(labels, "class", node.attribute(name).value());
  for (const pugi::xml_node property : node.child("properties").children("property"))
    add_property(labels, property.attribute("name").value(), property.attribute("value").value());
}

void add_xml_tiles(TiledMap& map, pugi::xml_node tileset, std::uint32_t first_id) {
  for (const pugi::xml_node tile : tileset.children("tile")) {
    TiledMap::Labels& labels = map.tiles[first_id + tile.attribute("id").as_uint()];
    add_xml_labels(labels, tile);
    if (!tile.child("objectgroup").child("object").empty())
      add_label(labels, "property", "collision-shape");
  }
}

std::vector<double> numbers_in_list(const TiledMap& map, std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c == ',' || c == '\n'; }, ' ');
  std::vector<double> numbers;
  for (Words words(text); !words.at_end();) {
    const std::string_view word = words.next();
    const std::optional<double> number = number_in(word);
    if (!number || std::abs(*number) > UINT32_MAX)
      map.fail(in_quotes(word) + " stands where a number must");
    numbers.push_back(number.value_or(0));
  }
  return numbers;
}

/// `holder` is the layer's <data>, or a <chunk> in it.
TiledMap::Chunk read_xml_chunk(const TiledMap& map, pugi::xml_node data, pugi::xml_node holder) {
  const pugi::xml_node sized = holder == data ? data.parent() : holder;
  TiledMap::Chunk chunk{holder.attribute("x").as_int(), holder.attribute("y").as_int(),
                        sized.attribute("width").as_int(), sized.attribute("height").as_int()};
  const std::string_view encoding = data.attribute("encoding").value();
  if (encoding == "base64") {
    chunk.tiles =
        decode_tiles(map, chunk, holder.child_value(), data.attribute("compression").value());
  } else if (encoding == "csv") {
    for (const double tile : numbers_in_list(map, holder.child_value()))
      chunk.tiles.push_back(static_cast<std::uint32_t>(std::abs(tile)));
  } else {
    for (const pugi::xml_node tile : holder.children("tile"))
      chunk.tiles.push_back(tile.attribute("gid").as_uint());
  }
  return chunk;
}

TiledMap::Object read_xml_object(const TiledMap& map, pugi::xml_node node) {
  const auto number = [&](const char* name) { return node.attribute(name).as_double(); };
  TiledMap::Object object{{},
                          number("x"),
                          number("y"),
                          number("width"),
                          number("height"),
                          number("rotation"),
                          node.attribute("gid").as_uint(),
                          !node.child("ellipse").empty()};
  add_xml_labels(object.labels, node);
  object.is_of_a_template = !node.attribute("template").empty();
  const std::vector<double> points =
      numbers_in_list(map, node.child("polygon").attribute("points").value());
  for (std::size_t i = 0; i + 1 < points.size(); i += 2)
    object.polygon.push_back({points[i], points[i + 1]});
  return object;
}

TiledMap::Layer read_xml_layer(const TiledMap& map, pugi::xml_node node) {
  TiledMap::Layer layer;
  for (pugi::xml_node level = node; level.parent().type() == pugi::node_element;
       level = level.parent()) {
    add_label(layer.labels, "layer", level.attribute("name").value());
    add_xml_labels(layer.labels, level);
    layer.offset[0] += level.attribute("offsetx").as_double();
    layer.offset[1] += level.attribute("offsety").as_double();
  }
  const pugi::xml_node data = node.child("data");
  for (const pugi::xml_node chunk : data.children("chunk"))
    layer.chunks.push_back(read_xml_chunk(map, data, chunk));
  if (!data.empty() && !map.is_infinite) layer.chunks.push_back(read_xml_chunk(map, data, data));
  for (const pugi::xml_node object : node.children("object"))
    layer.objects.push_back(read_xml_object(map, object));
  return layer;
}

}  // namespace

void read_xml_tileset(TiledMap& map, const std::filesystem::path& file, std::uint32_t first_id) {
  pugi::xml_document document;
  add_xml_tiles(map, load_xml(document, file, "tileset"), first_id);
}

CellMask read_tmx_map(const std::filesystem::path& file, const BlockedRule& rule) {
  pugi::xml_document document;
  const pugi::xml_node root = load_xml(document, file, "map");
  TiledMap map{file,
               root.attribute("orientation").value(),
               root.attribute("infinite").as_bool(),
               root.attribute("width").as_int(),
               root.attribute("height").as_int(),
               root.attribute("tilewidth").as_double(),
               root.attribute("tileheight").as_double()};
  for (const pugi::xml_node tileset : root.children("tileset")) {
    const std::uint32_t first_id = tileset.attribute("firstgid").as_uint();
    if (const pugi::xml_attribute source = tileset.attribute("source"))
      read_tileset_file(map, source.value(), first_id);
    add_xml_tiles(map, tileset, first_id);
  }
  for (const pugi::xpath_node layer :
       root.select_nodes(".//layer | .//objectgroup[not(parent::tile)]"))
    map.layers.push_back(read_xml_layer(map, layer.node()));
  return map.to_mask(rule);
}

}  // namespace hullwalk::farm

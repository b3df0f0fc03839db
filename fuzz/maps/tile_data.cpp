// The binary encodings of a Tiled layer.

#include <zlib.h>
#include <zstd.h>

#include "maps/tiled_map.hpp"
#include "scene/words.hpp"

extern "C" {
#include <b64/cdecode.h>
}

namespace hullwalk::farm {
namespace {

/// It tells zlib from gzip by the header.
bool inflate_into(std::string packed, std::string& bytes) {
  constexpr int kEitherHeader = MAX_WBITS + 32;
  z_stream stream{};
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(bytes.size());
  const bool is_whole = inflateInit2(&stream, kEitherHeader) == Z_OK &&
                        inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
  inflateEnd(&stream);
  return is_whole;
}

}  // namespace

std::vector<std::uint32_t> decode_tiles(const TiledMap& map, const TiledMap::Chunk& chunk,
                                        const std::string& base64, const std::string& compression) {
  std::string packed(base64.size() + 1, '\0');
  base64_decodestate state;
  base64_init_decodestate(&state);
  packed.resize(static_cast<std::size_t>(
      base64_decode_block(base64.data(), static_cast<int>(base64.size()), packed.data(), &state)));

  std::vector<std::uint32_t> tiles(CellMask(map.file, chunk.width, chunk.height).cell_count());
  std::string bytes(4 * tiles.size(), '\0');
  bool is_whole = packed.size() == bytes.size();
  if (compression.empty()) {
    bytes = packed;
  } else if (compression == "zlib" || compression == "gzip") {
    is_whole = inflate_into(packed, bytes);
  } else if (compression == "zstd") {
    is_whole =
        ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()) == bytes.size();
  } else {
    map.fail("a layer has the unknown compression " + in_quotes(compression));
  }
  if (!is_whole) map.fail("a layer's data is damaged, or does not fit its size");
  for (std::size_t i = 0; i < bytes.size(); ++i)
    tiles[i / 4] |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * (i % 4));
  return tiles;
}

}  // namespace hullwalk::farm

#include <fmt/format.h>

#include "maps/map_file.hpp"
#include "tests/command_fixture.hpp"

namespace hullwalk::farm {
namespace {

class MapsTest : public CommandTest {
 protected:
  /// Its rows, with a slash between them; or the refusal.
  std::string read(const std::string& name, const std::string& bytes,
                   const std::string& blocked = "") const {
    std::string rows;
    std::string problem = refusal([&] {
      rows = to_moving_ai(MapFile{write_file(name, bytes), blocked}.load());
    });
    if (problem != "accepted") return problem;
    rows = rows.substr(rows.find("map\n") + 4);
    rows.pop_back();
    std::replace(rows.begin(), rows.end(), '\n', '/');
    return rows;
  }

  static std::string by_python(const std::string& expression) {
    std::string hex = run_program({"python3", "-c", R"(import base64, gzip, struct, zlib
def chunk(kind, data): return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
def png(width, depth, colour, *rows):
    head = struct.pack(">IIBBBBB", width, len(rows), depth, colour, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", zlib.compress(b"".join(b"\0" + bytes(row) for row in rows))) + chunk(b"IEND", b"")
tiles = struct.pack("<6I", 0, 0x80000001, 0, 0, 0, 2)
print(()" + expression + ").hex())"})
                          .out;
    std::string bytes;
    for (std::size_t i = 0; i + 1 < hex.size(); i += 2)
      bytes += static_cast<char>(std::stoi(hex.substr(i, 2), nullptr, 16));
    return bytes;
  }

  static std::string tmx(const std::string& inside, const std::string& more = "") {
    return R"(<?xml version="1.0"?><map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16" )" +
           more + ">" + inside + "</map>";
  }
};

TEST_F(MapsTest, MasksBlockWhatIsDarkUnlessToldOtherwise) {
  const std::string grey = by_python("png(3, 8, 0, [255, 0, 200], [130, 255, 90])");
  EXPECT_EQ(read("a.png", grey), ".@./..@");
  EXPECT_EQ(read("a.png", grey, "light"), "@.@/@@.");
  EXPECT_EQ(read("a.png", grey, "not 200-255"), ".@./@.@");
  EXPECT_EQ(read("a.PNG", by_python("png(2, 16, 0, [255, 255, 100, 0])")), ".@");
  const std::string colour =
      by_python("png(3, 8, 6, [255, 0, 0, 255, 0, 0, 0, 0, 255, 255, 255, 255])");
  EXPECT_EQ(read("a.png", colour, "#FF0000"), "@..");
  EXPECT_EQ(read("a.png", colour, "transparent"), ".@.");
  EXPECT_THAT(read("a.png", colour, "wall"), HasSubstr("for an image, give dark"));
  EXPECT_THAT(read("a.png", grey.substr(0, 45)), HasSubstr("a.png: this PNG cannot be read"));

  EXPECT_EQ(read("a.pgm", "P2\r\n# by an editor\r\n3 2\r\n15\r\n15 0 9\r\n8 15 3"), ".@./..@");
  EXPECT_EQ(read("a.pgm", std::string("P5 2 1 1\n\1\0", 11)), ".@");
  EXPECT_THAT(read("a.pgm", "P5 9 9 255\nab"), HasSubstr("a.pgm: this image cannot be read"));
  EXPECT_THAT(read("a.pgm", "P5 5000 1 255\n"), HasSubstr("from 1 to 4096"));
}

TEST_F(MapsTest, GridsAreReadAsSpreadsheetsSaveThem) {
  for (const char* text :
       {"0,1,0\n0,0,1\n", "\xEF\xBB\xBFsep=;\r\n0;1,0;0;\r\n\"0\"; 0 ;1;\r\n;;;\r\n",
        "0\t1\t0\n0\t0\t1", ". # .\n. . #", ",x,\n,,X\n"})
    EXPECT_EQ(read("a.csv", text), ".@./..@") << text;
  EXPECT_EQ(read("a.csv", "-1,4,-1\n-1,-1,0", "not -1"), ".@./..@");
  EXPECT_EQ(read("a.csv", "grass,Water,2\n9,sand,4", "water,3-5"), ".@./..@");
  EXPECT_THAT(read("a.csv", "0,2\n1,0"), HasSubstr("say which are obstacles"));
  EXPECT_THAT(read("a.csv", "Level one,,\n0,1,0\n0,0,1"),
              HasSubstr("a.csv:1: 'level one' is no cell"));
  EXPECT_THAT(read("a.csv", "0,1,0\n0,0,1\n0,1"), HasSubstr("a.csv:3: this row has 2 cells"));
  EXPECT_THAT(read("a.csv", "1,1"), HasSubstr("every cell is blocked"));
}

TEST_F(MapsTest, TiledLayersAreReadInEveryEncoding) {
  const auto layer = [](const std::string& data) {
    return tmx(R"(<group name="Walls"><layer name="inner" width="3" height="2">)" + data +
               "</layer></group>");
  };
  const auto packed = [&](const std::string& compression, const std::string& bytes) {
    return layer(fmt::format("<data encoding='base64' compression='{}'>\n {}\n</data>", compression,
                             by_python("base64.b64encode(" + bytes + ")")));
  };
  for (const std::string& text :
       {layer("<data encoding='csv'>\n0,1,0,\n0,0,2147483650\n</data>"),
        layer("<data><tile/><tile gid='1'/><tile/><tile/><tile/><tile gid='2'/></data>"),
        packed("", "tiles"), packed("zlib", "zlib.compress(tiles)"),
        packed("gzip", "gzip.compress(tiles)"),
        packed("zstd", "bytes.fromhex('28b52ffd2018c10000') + tiles")})
    EXPECT_EQ(read("a.tmx", text), ".@./..@") << text;
  EXPECT_THAT(read("a.tmx", packed("zlib", "zlib.compress(tiles[:8])")), HasSubstr("damaged"));
  EXPECT_THAT(read("a.tmx", layer("<data encoding='csv'>0,1</data>")), HasSubstr("has 2 tiles"));
  EXPECT_EQ(read("a.tmx", tmx("<layer name='solid'><data encoding='csv'><chunk x='-2' y='0' "
                              "width='2' height='1'>1,0</chunk><chunk x='0' y='1' width='2' "
                              "height='1'>0,1</chunk></data></layer>",
                              "infinite='1'")),
            "@.../...@");
}

TEST_F(MapsTest, TiledObstaclesGoByLayerTilePropertyOrObject) {
  const std::string xml = tmx(
      R"(<tileset firstgid="1" source="set.tsx"/><layer name="Ground" width="3" height="2"><data encoding="csv">1,2,1,1,1,3</data></layer>
      <objectgroup name="Houses"><object class="inn" x="16" y="0" width="30" height="14" rotation="90"/></objectgroup>)");
  const std::string json =
      R"({"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "orientation": "orthogonal", "tilesets": [{"firstgid": 1, "source": "set.tsx"}],
      "layers": [{"name": "Ground", "width": 3, "height": 2, "data": [1, 2, 1, 1, 1, 3]}, {"name": "Houses", "layers": [
      {"name": "x", "objects": [{"type": "inn", "x": 0, "y": 0, "polygon": [{"x": 0, "y": 0}, {"x": 16, "y": 0}, {"x": 14, "y": 32}, {"x": 0, "y": 32}]}]}]}]})";
  EXPECT_THAT(read("a.tmx", xml),
              testing::AllOf(HasSubstr("'layer=houses'"), HasSubstr("set.tsx")));
  write_file(
      "set.tsx",
      R"(<tileset><tile id="0"><properties><property name="collides" value="false"/></properties></tile>
      <tile id="1"><properties><property name="collides" value="true"/></properties></tile><tile id="2" class="Tree"/></tileset>)");
  for (const auto& [name, text] : {std::pair("a.tmx", xml), {"a.json", json}}) {
    EXPECT_EQ(read(name, text), ".@./...");
    EXPECT_EQ(read(name, text, "collides, class=tree"), ".@./..@");
    EXPECT_EQ(read(name, text, "not tile=1"), ".@./..@");
    EXPECT_EQ(read(name, text, "layer=Houses"), "@../@..");
    EXPECT_EQ(read(name, text, "inn"), "@../@..");
    EXPECT_THAT(read(name, text, "layer=hoses"),
                HasSubstr("nothing in it is called 'layer=hoses'"));
  }
  EXPECT_THAT(read("a.json", "{\"name\": 1}"),
              HasSubstr("a.json: this is not JSON as Tiled writes it"));
}

TEST_F(MapsTest, CampaignsAndMatchesTakeThemAndRunSaysSo) {
  std::string grid;
  for (int y = 0; y < 32; ++y)
    grid += y % 8 == 4 ? "2,2,2,2,2,2,2,2,2,2,2,2,7,7,7,7,2,2,2,2\n"
                       : "2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2\n";
  const std::string map = write_file("level.csv", grid);
  const ProgramResult ran = hullwalk_json({"farm", "--map", map, "--blocked", "7", "--driver",
                                           "maps", "--subject", "jps", "--paths", "50"});
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_EQ(ran.json()["lanes"][0]["driver"], "ai-spam:level.csv");
  EXPECT_EQ(
      hullwalk({"match", "--map", map, "--blocked", "7", "--units", "8", "--ticks", "20"}).status,
      0);
  EXPECT_THAT(hullwalk({"run", map}).err,
              HasSubstr("is a map, which has no paths to answer. `hullwalk farm --map"));
}

}  // namespace
}  // namespace hullwalk::farm

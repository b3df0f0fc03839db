#include "scene/files/moving_ai.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <system_error>

#include "scene/files/limits.hpp"
#include "scene/terrain.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

namespace fs = std::filesystem;

Vec read_map_header(TextLines& lines) {
  Vec size;
  while (lines.advance_past_blanks()) {
    Words words(lines.line());
    const std::string key = lower_case(words.next());
    if (key == "map") {
      if (size.x == 0 || size.y == 0) words.complain("'height' and 'width' must come before 'map'");
      lines.require_end(words);
      return size;
    }
    if (key == "height" || key == "width") {
      Coord& side = key == "height" ? size.y : size.x;
      if (side != 0) words.complain("the " + key + " is given twice");
      side = words.whole_cells("the " + key, kCell, kLargestSide);
    } else if (key != "type") {
      words.complain("expected type, height, width or map, not " + in_quotes(key));
    } else if (const std::string type = lower_case(words.next()); type != "octile") {
      words.complain("the map's type must be octile, not " + in_quotes(type));
    }
    lines.require_end(words);
  }
  lines.fail("the file ends before the line 'map'");
}

bool is_blocked(const TextLines& lines, std::string_view row, std::size_t column) {
  switch (row[column]) {
    case '.':
    case 'G':
    case 'g':
    case 'S':
    case 's': return false;
    case '@':
    case 'O':
    case 'o':
    case 'T':
    case 't':
    case 'W':
    case 'w': return true;
    default:
      lines.fail("unknown terrain " + in_quotes(row.substr(column, 1)) + " in column " +
                 std::to_string(column + 1));
  }
}

void read_map_row(const TextLines& lines, Coord y, Terrain& terrain) {
  const std::string_view row = Words(lines.line()).take_rest();
  const auto width = static_cast<std::size_t>(terrain.bounds().x1 / kCell);
  if (row.size() != width) {
    lines.fail("this row has " + std::to_string(row.size()) + " cells, and the map is " +
               std::to_string(width) + " wide");
  }
  for (std::size_t x = 0; x < width; ++x) {
    const std::size_t begin = x;
    while (x < width && is_blocked(lines, row, x)) ++x;
    if (x == begin) continue;
    terrain.apply(
        {Edit::Kind::block,
         {static_cast<Coord>(begin) * kCell, y, static_cast<Coord>(x) * kCell, y + kCell}});
  }
}

struct ScenarioRow {
  std::string map;
  Vec size;
  PathQuery query;
};

ScenarioRow read_scenario_row(const TextLines& lines) {
  Words words(lines.line());
  words.count("the bucket");
  // The map's name may hold spaces, so the seven numbers after it are found from the end.
  std::string_view name = words.take_rest();
  const std::string_view rest = name;
  for (int field = 0; field < 7; ++field) {
    const std::size_t gap = name.find_last_of(" \t");
    if (gap == std::string_view::npos) {
      lines.fail("a row needs 9 fields: bucket, map, width, height, start x y, goal x y, length");
    }
    name = Words(name.substr(0, gap)).take_rest();
  }
  lines.require_end(words);

  Words numbers(rest.substr(name.size()));
  ScenarioRow row{std::string(name),
                  {numbers.whole_cells("the width", kCell, kLargestSide),
                   numbers.whole_cells("the height", kCell, kLargestSide)},
                  {}};
  std::replace(row.map.begin(), row.map.end(), '\\', '/');
  const auto cell = [&](const std::string& what) {
    return centre_of_cell({numbers.whole_cells(what + " x", 0, row.size.x - kCell),
                           numbers.whole_cells(what + " y", 0, row.size.y - kCell)});
  };
  row.query.start = cell("the start's");
  row.query.goal = cell("the goal's");
  const Figure length = numbers.figure("the length");
  lines.require_end(numbers);
  // Length 0 marks an unreachable goal in older files.
  if (length.value > 0) row.query.expected = published_length(length);
  return row;
}

/// Reads ahead, so that a file that comes to too much is refused before it takes the memory. Its
/// first map counts for nothing, since any one map may be read.
void require_room_for_rows(TextLines ahead, const MapLoader& load_map) {
  std::map<std::string, std::size_t> sizes;
  std::string map;
  Vec size;
  for (std::size_t statements = 0; ahead.advance_past_blanks();) {
    const ScenarioRow row = read_scenario_row(ahead);
    const std::string& name = row.map;
    if ((std::exchange(size, row.size) != row.size || name != map) && !map.empty()) {
      if (!sizes.contains(name))
        sizes[name] = load_named_map(ahead, load_map, name).statements.size();
      statements += sizes[name];
    }
    map = name;
    if (++statements > kMostStatements) ahead.fail(kTooManyStatements);
  }
}

/// A row that names another size means the map scaled to that size, cell by nearest cell.
Scene scaled_map(Scene map, Vec size) {
  if (map.size == size) return map;
  const auto scale = [](Coord side, Coord from, Coord to) {
    return round_up(side / kCell * to, from) / from * kCell;
  };
  for (Edit* edit : every<Edit>(map)) {
    const Box old = edit->box;
    edit->box = {scale(old.x0, map.size.x, size.x), scale(old.y0, map.size.y, size.y),
                 scale(old.x1, map.size.x, size.x), scale(old.y1, map.size.y, size.y)};
  }
  std::erase_if(map.statements, [](const Statement& one) { return as<Edit>(one)->box.is_empty(); });
  map.size = size;
  return map;
}

}  // namespace

Scene load_named_map(const TextLines& lines, const MapLoader& load, const fs::path& name) {
  try {
    return load(name);
  } catch (const InputError& error) {
    lines.fail(error.what());
  }
}

Expectations published_length(Figure length) {
  // They carry the error of a short square root of 2, whatever digits they show.
  length.decimals = std::min(length.decimals, length.decimals > 2 ? 2 : 1);
  return {.status = PathStatus::reached, .octile = length};
}

Terrain read_map_cells(TextLines& lines) {
  Terrain terrain(read_map_header(lines));
  const Coord height = terrain.bounds().y1;
  for (Coord y = 0; y < height; y += kCell) {
    if (!lines.advance_past_blanks()) {
      lines.fail("the map ends after " + decimal(y) + " of its " + decimal(height) + " rows");
    }
    read_map_row(lines, y, terrain);
  }
  return terrain;
}

Scene parse_map(TextLines lines) {
  const Terrain terrain = read_map_cells(lines);
  if (lines.advance_past_blanks())
    lines.fail("the map has more than its " + decimal(terrain.bounds().y1) + " rows");
  return terrain.to_scene();
}

Scene load_map(const fs::path& file) { return parse_map(TextLines::open(file)); }

SceneFile parse_scenario(TextLines lines, const MapLoader& load_map,
                         const PatchLoader& open_patches) {
  Words header(lines.advance_past_blanks() ? lines.line() : "");
  if (lower_case(header.next()) != "version") lines.fail("a scenario must begin with 'version 1'");
  const Coord version = header.number("the version", 0, kHighestCoord);
  if (version != kCell && version != 2 * kCell)
    header.complain("only versions 1 and 2 of the scenario format can be read");
  lines.require_end(header);
  if (version == 2 * kCell) return parse_changing_scenario(std::move(lines), open_patches);

  require_room_for_rows(lines, load_map);
  SceneFile file;
  std::string map;
  while (lines.advance_past_blanks()) {
    const ScenarioRow row = read_scenario_row(lines);
    if (row.map != map || row.size != file.scenes.back().size)
      file.scenes.push_back(scaled_map(load_named_map(lines, load_map, map = row.map), row.size));
    file.scenes.back().statements.emplace_back(row.query);
    file.query_lines.push_back(lines.line_number());
  }
  if (file.scenes.empty()) lines.fail("the scenario has no rows");
  return file;
}

MapLoader load_scenario_map(const fs::path& scenario) {
  return [folder = scenario.parent_path()](const fs::path& name) {
    const std::array<fs::path, 4> places{folder / name, folder / name.filename(),
                                         folder / ".." / name, folder / ".." / name.filename()};
    for (const fs::path& place : places) {
      std::error_code unreadable;
      if (fs::is_regular_file(place, unreadable)) return load_map(place);
    }
    throw InputError("the map " + in_quotes(name.string()) +
                     " is neither beside this file nor in the folder above");
  };
}

}  // namespace hullwalk::farm

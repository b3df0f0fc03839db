#include "scene/line.hpp"

#include <algorithm>
#include <vector>

#include "scene/crowd_line.hpp"

namespace hullwalk::farm {
namespace {

Line read_version(Words& words) {
  const Coord version = words.whole_cells("the format version", kCell, kHighestCoord) / kCell;
  if (version > kSceneVersion) {
    words.complain("scene format " + std::to_string(version) +
                   " is newer than this program, which reads " + std::to_string(kSceneVersion));
  }
  return SceneLine{};
}

std::uint8_t read_byte(Words& words, std::string_view what) {
  return static_cast<std::uint8_t>(words.whole_cells(what, 0, 255 * kCell) / kCell);
}

std::uint8_t read_terrain_kind(Words& words) {
  const std::string name = lower_case(Words(words).next());
  for (const std::uint8_t kind : {kLandKind, kWaterKind, kLandingKind}) {
    if (name != name_of_terrain(kind)) continue;
    words.next();
    return kind;
  }
  return read_byte(words, "the terrain (land, water, landing or a number)");
}

Line read_edit(Words& words, Edit::Kind kind) {
  Edit edit{kind};
  const auto read = [&](std::string_view what) {
    return edit.is_cells() ? words.whole_cells(what, kLowestCoord, kHighestCoord)
                           : words.coordinate(what);
  };
  edit.box = {read("x0"), read("y0"), read("x1"), read("y1")};
  if (edit.box.is_empty()) {
    words.complain("the rectangle is empty or inside out: it needs x0 < x1 and y0 < y1");
  }
  if (kind == Edit::Kind::terrain) edit.terrain = read_terrain_kind(words);
  return edit;
}

Reply read_status(Words& value) {
  const std::string word = lower_case(value.next());
  for (const Reply status : {Reply::reached, Reply::nearest, Reply::blocked}) {
    if (word == name_of(status)) return status;
  }
  value.complain("expect must be reached, nearest or blocked, not " + in_quotes(word));
  return Reply::reached;
}

/// False if the name is none of the options for routes.
bool read_route_option(const std::string& name, Words& value, PathQuery& query) {
  if (name == "costs") {
    read_costs(value, query.costs);
  } else if (name == "to") {
    query.to = {value.coordinate("the x of to=X:Y"), value.coordinate("the y of to=X:Y")};
  } else if (name == "range") {
    query.range = value.number(name, 0, kLargestSide);
  } else if (name == "smooth") {
    const std::string word = lower_case(value.next());
    if (word != "on" && word != "off")
      value.complain("smooth must be on or off, not " + in_quotes(word));
    query.smooth = word == "on";
  } else if (name == "ferry") {
    (query.ferry ? *query.ferry : query.ferry.emplace()).radius =
        value.number(name, 0, kLargestRadius);
  } else if (name == "ferry-costs") {
    read_costs(value, (query.ferry ? *query.ferry : query.ferry.emplace()).costs);
  } else {
    return false;
  }
  return true;
}

void read_option(const std::string& name, Words& value, PathQuery& query) {
  if (name == "radius") {
    query.radius = value.number(name, 0, kLargestRadius);
  } else if (name == "from") {
    query.from = {value.coordinate("the x of from=X:Y"), value.coordinate("the y of from=X:Y")};
  } else if (name == "margin") {
    query.margin = value.number(name, 1, kLargestSide);
  } else if (name == "budget") {
    query.budget = value.count(name);
  } else if (name == "expect") {
    query.expected.status = read_status(value);
  } else if (name == "shortest") {
    query.expected.shortest = value.figure(name);
  } else if (name == "octile") {
    query.expected.octile = value.figure(name);
  } else if (name == "gap") {
    query.expected.gap = value.figure(name);
  } else if (name == "work") {
    query.expected.work = {lower_case(value.next()), value.count("the N of work=SUBJECT:N")};
  } else if (!read_route_option(name, value, query)) {
    value.complain("unknown option " + in_quotes(name) +
                   "; a path takes radius, from, margin, budget, costs, to, range, smooth, ferry, "
                   "ferry-costs, expect, shortest, octile, gap and work");
  }
}

Line read_path(Words& words) {
  PathQuery query;
  query.start = {words.coordinate("the start's x"), words.coordinate("the start's y")};
  query.goal = {words.coordinate("the goal's x"), words.coordinate("the goal's y")};
  read_options(words,
               [&](const std::string& name, Words& value) { read_option(name, value, query); });
  if (query.ferry && (query.from || query.to || query.range != 0 || query.margin))
    words.complain("a ferry takes no from, to, range or margin");
  return query;
}

Line read_statement(Words& words) {
  const std::string keyword = lower_case(words.next());
  if (keyword.empty()) return BlankLine{};
  if (keyword == "path") return read_path(words);
  if (keyword == "block") return read_edit(words, Edit::Kind::block);
  if (keyword == "clear") return read_edit(words, Edit::Kind::clear);
  if (keyword == "rect") return read_edit(words, Edit::Kind::rect);
  if (keyword == "unrect") return read_edit(words, Edit::Kind::unrect);
  if (keyword == "terrain") return read_edit(words, Edit::Kind::terrain);
  if (keyword == "scene") return read_version(words);
  if (keyword == "world") {
    return WorldLine{{words.whole_cells("the width", kCell, kLargestSide),
                      words.whole_cells("the height", kCell, kLargestSide)}};
  }
  if (keyword == "map") {
    if (words.at_end()) words.complain("the map's file name is missing");
    return MapLine{std::string(words.take_rest())};
  }
  if (std::optional<Line> line = read_crowd_statement(keyword, words)) return std::move(*line);
  words.complain("unknown statement " + in_quotes(keyword));
  return BlankLine{};
}

}  // namespace

void read_costs(Words& value, Costs& costs) {
  std::vector<std::uint8_t> seen;
  for (const std::string_view part : parts_of(value.take_rest(), ',')) {
    if (value.failed()) return;
    Words pair(part);
    const std::uint8_t kind = read_terrain_kind(pair);
    costs.set(kind, read_byte(pair, "the cost, as in costs=water:1,7:9"));
    pair.expect_end();
    if (std::find(seen.begin(), seen.end(), kind) != seen.end())
      pair.complain("a terrain's cost is given twice");
    seen.push_back(kind);
    value.complain(pair.problem());
  }
}

void read_options(Words& words, const std::function<void(const std::string&, Words&)>& read) {
  std::vector<std::string> seen;
  while (!words.at_end() && !words.failed()) {
    const std::string_view option = words.next();
    const std::size_t equals = option.find('=');
    if (equals == std::string_view::npos) {
      words.complain("expected an option such as radius=0.5, not " + in_quotes(option));
      break;
    }
    const std::string name = lower_case(option.substr(0, equals));
    if (std::find(seen.begin(), seen.end(), name) != seen.end()) {
      words.complain(name + " is given twice");
    }
    seen.push_back(name);
    std::string text(option.substr(equals + 1));
    std::replace(text.begin(), text.end(), ':', ' ');
    Words value(text);
    read(name, value);
    value.expect_end();
    words.complain(value.problem());
  }
}

Line parse_line(std::string_view text) {
  // Even in a comment: written out again, it could make the file pass for UTF-16.
  if (text.find('\0') != std::string_view::npos)
    return BadLine{"a NUL byte; the file is binary or damaged"};
  Words words(text.substr(0, text.find('#')));
  Line line = read_statement(words);
  words.expect_end();
  if (words.failed()) return BadLine{words.problem()};
  return line;
}

}  // namespace hullwalk::farm

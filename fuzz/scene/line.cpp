#include "scene/line.hpp"

#include "scene/feature.hpp"
#include "scene/shapes.hpp"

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

PathStatus read_status(Words& value) {
  const std::string word = lower_case(value.next());
  for (const PathStatus status : {PathStatus::reached, PathStatus::nearest, PathStatus::blocked}) {
    if (word == name_of(status)) return status;
  }
  value.complain("expect must be reached, nearest or blocked, not " + in_quotes(word));
  return PathStatus::reached;
}

/// False if the name is none of the expectations.
bool read_expectation(const std::string& name, Words& value, Expectations& expected) {
  if (name == "expect") {
    expected.status = read_status(value);
  } else if (name == "shortest") {
    expected.shortest = value.figure(name);
  } else if (name == "octile") {
    expected.octile = value.figure(name);
  } else if (name == "gap") {
    expected.gap = value.figure(name);
  } else if (name == "work") {
    expected.work = {lower_case(value.next()), value.count("the N of work=SUBJECT:N")};
  } else {
    return false;
  }
  return true;
}

void read_path_option(const std::string& name, Words& value, PathQuery& query) {
  for (const QueryOption& option : query_options()) {
    if (name == option.name) return option.read(name, value, query);
  }
  if (read_expectation(name, value, query.expected)) return;
  std::string names;
  for (const QueryOption& option : query_options()) (names += option.name) += ", ";
  value.complain("unknown option " + in_quotes(name) + "; a path takes " + names +
                 "expect, shortest, octile, gap and work");
}

PathQuery read_path(Words& words) {
  PathQuery query;
  query.start = {words.coordinate("the start's x"), words.coordinate("the start's y")};
  query.goal = {words.coordinate("the goal's x"), words.coordinate("the goal's y")};
  read_options(
      words, [&](const std::string& name, Words& value) { read_path_option(name, value, query); });
  for (const Feature& feature : features()) {
    if (feature.drop_conflicts != nullptr && feature.drop_conflicts(query))
      words.complain(std::string(feature.conflict));
  }
  return query;
}

Growth read_growth(Words& words) {
  Growth growth{lower_case(words.next())};
  if (find_shape(growth.shape) == nullptr)
    words.complain("unknown shape " + in_quotes(growth.shape) + "; there are " + shape_names());
  if (!words.at_end()) growth.seed = words.count("the shape's seed");
  return growth;
}

Line read_statement(Words& words) {
  const std::string keyword = lower_case(words.next());
  if (keyword.empty()) return BlankLine{};
  if (keyword == "path") return read_path(words);
  if (keyword == "block") return read_edit(words, Edit::Kind::block);
  if (keyword == "scene") return read_version(words);
  if (keyword == "grow") return read_growth(words);
  if (keyword == "world") {
    return WorldLine{{words.whole_cells("the width", kCell, kLargestSide),
                      words.whole_cells("the height", kCell, kLargestSide)}};
  }
  if (keyword == "map") {
    if (words.at_end()) words.complain("the map's file name is missing");
    return MapLine{std::string(words.take_rest())};
  }
  for (const Feature& feature : features()) {
    for (const Keyword& known : feature.keywords) {
      if (keyword == known.word) return known.read(words);
    }
  }
  words.complain("unknown statement " + in_quotes(keyword));
  return BlankLine{};
}

}  // namespace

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

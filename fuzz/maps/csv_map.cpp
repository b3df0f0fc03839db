// Grids as spreadsheets and level editors save them: a field is a cell.

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "base/errors.hpp"
#include "maps/map_readers.hpp"
#include "scene/files/text_lines.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

using Fields = std::vector<std::string>;

Fields fields_of(std::string_view line, char separator) {
  const auto take = [](void* text, std::size_t size, void* into) {
    static_cast<Fields*>(into)->push_back(
        lower_case(Words(std::string_view(static_cast<const char*>(text), size)).take_rest()));
  };
  Fields fields;
  csv_parser parser{};
  csv_init(&parser, CSV_APPEND_NULL);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_parse(&parser, line.data(), line.size(), take, nullptr, &fields);
  csv_fini(&parser, take, nullptr, &fields);
  csv_free(&parser);
  if (separator == ' ') std::erase(fields, "");
  return fields;
}

/// Of the usual ones, the first that the line has. Commas may be decimal where another is there.
char separator_in(std::string_view line) {
  for (const char separator : {'\t', ';', ',', '|'}) {
    if (line.find(separator) != std::string_view::npos) return separator;
  }
  return ' ';
}

std::optional<double> number_of(std::string field) {
  std::replace(field.begin(), field.end(), ',', '.');
  return number_in(field);
}

struct Row {
  std::size_t line;
  Fields fields;
};

/// Without empty rows round the grid, or the empty column that a trailing separator makes.
std::vector<Row> rows_of(TextLines lines) {
  std::vector<Row> rows;
  while (lines.advance_past_blanks()) {
    if (!lower_case(lines.line()).starts_with("sep="))
      rows.push_back({lines.line_number(), fields_of(lines.line(), separator_in(lines.line()))});
  }
  const auto is_empty = [](const Row& row) {
    return std::all_of(row.fields.begin(), row.fields.end(),
                       [](const std::string& field) { return field.empty(); });
  };
  const auto has_gaps = [&](const Row& row) {
    const auto last = std::find_if(row.fields.rbegin(), row.fields.rend(),
                                   [](const std::string& field) { return !field.empty(); });
    return std::find(last, row.fields.rend(), "") != row.fields.rend();
  };
  // In a sheet where free cells are left empty, an empty row is a row of the map.
  if (std::any_of(rows.begin(), rows.end(), has_gaps)) return rows;
  std::erase_if(rows, is_empty);
  while (!rows.empty() && std::all_of(rows.begin(), rows.end(),
                                      [](const Row& row) { return row.fields.back().empty(); })) {
    for (Row& row : rows) row.fields.pop_back();
  }
  return rows;
}

/// A title, a heading or a note must not turn into a row of cells.
void require_a_grid(const std::filesystem::path& file, const std::vector<Row>& rows) {
  const auto fail = [&](const Row& row, const std::string& cause) {
    throw InputError(fmt::format("{}:{}: {}", file.string(), row.line, cause));
  };
  const auto is_word = [](const std::string& field) {
    return field.size() > 1 && !number_of(field);
  };
  const auto has_words = [&](const Row& row) {
    return std::any_of(row.fields.begin(), row.fields.end(), is_word);
  };
  const Row& middle = rows[rows.size() / 2];
  for (const Row& row : rows) {
    if (has_words(row) && !has_words(middle))
      fail(row, in_quotes(*std::find_if(row.fields.begin(), row.fields.end(), is_word)) +
                    " is no cell; remove titles, headings and notes");
    if (row.fields.size() != middle.fields.size())
      fail(row, fmt::format("this row has {} cells, and line {} has {}", row.fields.size(),
                            middle.line, middle.fields.size()));
  }
}

/// Only a grid of 0 and 1, or of `.` and `#`, speaks for itself.
BlockedRule default_rule(const std::filesystem::path& file, const std::vector<Row>& rows) {
  std::set<std::string> values;
  for (const Row& row : rows) {
    for (const std::string& field : row.fields) {
      const std::optional<double> number = number_of(field);
      if (!field.empty()) values.insert(number ? fmt::format("{:g}", *number) : field);
    }
  }
  const auto are_among = [&](const std::set<std::string>& usual) {
    return std::includes(usual.begin(), usual.end(), values.begin(), values.end());
  };
  if (are_among({"0", "1"}) || are_among({".", "#", "@", "x"}) || are_among({"true", "false"}))
    return BlockedRule("1,#,@,x,true");
  constexpr std::size_t kMostListed = 12;
  std::vector<std::string> listed;
  for (const std::string& value : values) {
    if (listed.size() < kMostListed) listed.push_back(in_quotes(value));
  }
  throw InputError(fmt::format(
      "{}: its cells hold {}{}; say which are obstacles, as in --blocked 1,3-5 or --blocked 'not "
      "-1'",
      file.string(), fmt::join(listed, ", "), values.size() > kMostListed ? " and more" : ""));
}

}  // namespace

CellMask read_csv_map(const std::filesystem::path& file, const BlockedRule& rule) {
  const std::vector<Row> rows = rows_of(TextLines::open(file));
  if (rows.empty()) throw InputError(file.string() + ": there are no cells in it");
  require_a_grid(file, rows);
  CellMask mask(file, std::ssize(rows.front().fields), std::ssize(rows));
  const BlockedRule chosen = rule.is_default() ? default_rule(file, rows) : rule;
  for (const std::string& term : chosen.terms()) {
    const std::optional<NumberRange> range = NumberRange::of(term);
    for (std::int64_t i = 0; i < mask.width() * mask.height(); ++i) {
      const std::string& field = rows[static_cast<std::size_t>(i / mask.width())]
                                     .fields[static_cast<std::size_t>(i % mask.width())];
      const std::optional<double> number = range ? number_of(field) : std::nullopt;
      if (number ? range->holds(*number) : field == (term == "empty" ? "" : term))
        mask.block(i % mask.width(), i / mask.width());
    }
  }
  if (chosen.is_negated()) mask.invert();
  return mask;
}

}  // namespace hullwalk::farm

#include "bisect/matrix_file.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "project/toml_table.hpp"
#include "scene/words.hpp"
#include "subjects/builtin.hpp"

namespace hullwalk::farm {
namespace {

constexpr std::int64_t kMatrixVersion = 1;

/// A pattern is one or more shell globs with `|` between them.
bool fits(const std::string& pattern, const Cell& cell) {
  std::vector<std::string> words = cell.flags;
  words.insert(words.end(), {cell.compiler, cell.target});
  for (const std::string_view part : parts_of(pattern, '|')) {
    const std::string glob(part);
    for (const std::string& word : words) {
      if (::fnmatch(glob.c_str(), word.c_str(), 0) == 0) return true;
    }
  }
  return false;
}

bool is_plain_word(const std::string& word, std::string_view also_allowed) {
  return !word.empty() && std::all_of(word.begin(), word.end(), [&](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           also_allowed.find(c) != std::string_view::npos;
  });
}

Recipe read_recipe(TomlTable table, const std::filesystem::path& folder) {
  Recipe recipe{.source = (folder / table.text("source", ".") / "").lexically_normal(),
                .build = table.text("build", ""),
                .link = table.text("link", ""),
                .run = table.text("run"),
                .planners = table.texts("planners"),
                .needs = table.pairs("needs")};
  if (table.has("inputs")) recipe.inputs = table.texts("inputs");
  table.expect_no_more();
  if (!recipe.planners.empty()) return recipe;
  if (recipe.run.find("$PLANNER") == std::string::npos) {
    recipe.planners = {""};
  } else {
    for (const BuiltinSubject* planner : default_planners())
      recipe.planners.push_back(planner->name);
  }
  return recipe;
}

Toolchain read_toolchain(TomlTable table) {
  Toolchain toolchain{lower_case(table.text("compiler")),
                      lower_case(table.text("target")),
                      table.pairs("needs"),
                      lower_case(table.text("cpu", "")),
                      table.pairs("env"),
                      table.text("runner", ""),
                      table.number("slowdown", 1, 1, 1000),
                      table.texts("implied")};
  for (const auto& [name, value] : toolchain.env) {
    if (!is_plain_word(name, "_") || std::isdigit(static_cast<unsigned char>(name[0])) != 0)
      table.fail(in_quotes(name) + " cannot be the name of an environment variable");
  }
  table.expect_no_more();
  return toolchain;
}

Rule read_rule(TomlTable table) {
  Rule rule{table.texts("when"), table.texts("unless"), table.text("impossible", ""),
            lower_case(table.text("cpu", ""))};
  table.expect_no_more();
  if (rule.when.empty() || (rule.impossible.empty() && rule.cpu.empty()))
    table.fail("a rule needs 'when', and 'impossible' or 'cpu'");
  return rule;
}

Cell read_cell(const std::string& name, TomlTable table, const Matrix& matrix) {
  Cell cell{name, lower_case(table.text("compiler")), lower_case(table.text("target", "x86_64")),
            table.texts("flags")};
  table.expect_no_more();
  if (!is_plain_word(name, "_-+."))
    table.fail("a cell's name takes letters, digits and _ - + . alone, not " + in_quotes(name));
  if (matrix.toolchain_of(cell) == nullptr) {
    table.fail(fmt::format("there is no toolchain for the compiler {} and the target {}",
                           in_quotes(cell.compiler), in_quotes(cell.target)));
  }
  return cell;
}

/// Toolchains and rules are added to those that the matrix has; the other parts are replaced.
Matrix overlaid(Matrix matrix, TomlTable root, const std::filesystem::path& file) {
  matrix.file = std::filesystem::absolute(file);
  if (const std::int64_t version = root.integer("version", kMatrixVersion, 1);
      version > kMatrixVersion) {
    root.fail(fmt::format("matrix format {} is newer than this program, which reads {}", version,
                          kMatrixVersion),
              "version");
  }
  if (root.has("batch")) {
    TomlTable batch = root.table("batch");
    const auto count = [&](const char* key, std::uint64_t& value) {
      value = static_cast<std::uint64_t>(batch.integer(key, static_cast<std::int64_t>(value), 0));
    };
    count("seed", matrix.seed);
    count("paths", matrix.paths);
    batch.expect_no_more();
  }
  if (root.has("subject"))
    matrix.recipe = read_recipe(root.table("subject"), matrix.file.parent_path());
  for (TomlTable& table : root.tables("toolchain"))
    matrix.toolchains.insert(matrix.toolchains.begin(), read_toolchain(std::move(table)));
  for (TomlTable& table : root.tables("rule")) matrix.rules.push_back(read_rule(std::move(table)));
  if (root.has("cells")) {
    matrix.cells.clear();
    TomlTable cells = root.table("cells");
    for (const std::string& name : cells.keys())
      matrix.cells.push_back(read_cell(name, cells.table(name), matrix));
    if (matrix.cells.empty()) cells.fail("there are no cells");
  }
  root.expect_no_more();
  return matrix;
}

}  // namespace

std::string Cell::text() const {
  std::string words = compiler + " " + target;
  for (const std::string& flag : flags) words += " " + flag;
  return words;
}

bool Rule::applies_to(const Cell& cell) const {
  const auto fits_cell = [&](const std::string& pattern) { return fits(pattern, cell); };
  return std::all_of(when.begin(), when.end(), fits_cell) &&
         std::none_of(unless.begin(), unless.end(), fits_cell);
}

const Cell& Matrix::cell(const std::string& name) const {
  std::string names;
  for (const Cell& one : cells) {
    if (lower_case(one.name) == lower_case(name)) return one;
    names += (names.empty() ? "" : ", ") + one.name;
  }
  throw InputError(
      fmt::format("{} has no cell {}; there are {}", file.string(), in_quotes(name), names));
}

const Toolchain* Matrix::toolchain_of(const Cell& cell) const {
  const auto found = std::find_if(toolchains.begin(), toolchains.end(), [&](const Toolchain& one) {
    return one.compiler == cell.compiler && one.target == cell.target;
  });
  return found == toolchains.end() ? nullptr : &*found;
}

Matrix parse_matrix(const TextLines& lines) {
  static const Matrix builtin =
      overlaid({}, TomlTable::parse(builtin_matrix()), builtin_matrix().name());
  return overlaid(builtin, TomlTable::parse(lines), lines.name());
}

Matrix matrix_of(const Project& project) {
  Matrix matrix = parse_matrix(TextLines(project.file, ""));
  if (project.matrix) matrix = overlaid(matrix, *project.matrix, project.file);
  if (project.matrix && project.matrix->has("subject")) return matrix;
  matrix.recipe = {.source = project.folder, .project = project};
  for (const SubjectSpec& spec : project.subjects) matrix.recipe.planners.push_back(spec.name);
  matrix.toolchains.push_back({kNativeCell, "x86_64"});
  matrix.cells.insert(matrix.cells.begin(), {kNativeCell, kNativeCell, "x86_64"});
  return matrix;
}

}  // namespace hullwalk::farm

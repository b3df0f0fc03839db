#include "scene/files/gppc.hpp"

#include <algorithm>

#include "scene/files/limits.hpp"
#include "scene/files/moving_ai.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

/// The rest of the next line, which must begin with this word.
Words expect_line(TextLines& lines, const std::string& keyword) {
  if (!lines.advance_past_blanks()) lines.fail("the file ends before the line '" + keyword + "'");
  Words words(lines.line());
  if (lower_case(words.next()) != keyword)
    lines.fail("expected '" + keyword + "', not " + in_quotes(lines.line()));
  return words;
}

std::vector<Terrain> read_patches(TextLines lines) {
  Words type = expect_line(lines, "type");
  if (lower_case(type.next()) != "patch") type.complain("a patch file's type must be patch");
  lines.require_end(type);
  Words header = expect_line(lines, "patches");
  const std::uint64_t count = header.count("the number of patches");
  lines.require_end(header);
  std::vector<Terrain> patches;
  while (patches.size() < count) {
    Words number = expect_line(lines, "patch");
    if (number.count("the patch's number") != patches.size())
      number.complain("expected patch " + std::to_string(patches.size()));
    lines.require_end(number);
    patches.push_back(read_map_cells(lines));
  }
  if (lines.advance_past_blanks())
    lines.fail("the file has more than its " + std::to_string(count) + " patches");
  return patches;
}

class ChangingScenario {
 public:
  explicit ChangingScenario(TextLines lines) : lines_(std::move(lines)) {}

  SceneFile read(const PatchLoader& open_patches) {
    read_header(open_patches);
    require_room(lines_);
    Terrain terrain(scene_.size);
    while (lines_.advance_past_blanks()) {
      Words words(lines_.line());
      const std::string command = lower_case(words.next());
      if (command != "p" && command != "q")
        lines_.fail("expected P or Q, not " + in_quotes(command));
      words.count("the bucket");
      command == "p" ? stamp(words, terrain) : ask(words, terrain);
    }
    if (query_lines_.empty()) lines_.fail("the scenario has no queries");
    return {{std::move(scene_)}, std::move(query_lines_)};
  }

 private:
  /// Reads ahead, so that a file that comes to too much is refused before it takes the memory.
  void require_room(TextLines ahead) const {
    std::vector<std::size_t> sizes;
    sizes.reserve(patches_.size());
    for (const Terrain& patch : patches_) sizes.push_back(patch.block_count());
    for (std::size_t statements = 0; ahead.advance_past_blanks();) {
      Words words(ahead.line());
      const bool is_patch = lower_case(words.next()) == "p";
      words.next();
      const std::uint64_t number = words.count("");
      statements += 1 + (is_patch && number < sizes.size() ? sizes[number] : 0);
      if (statements > kMostStatements) ahead.fail(kTooManyStatements);
    }
  }

  void read_header(const PatchLoader& open_patches) {
    scene_.size = {};
    while (lines_.advance_past_blanks()) {
      Words words(lines_.line());
      const std::string key = lower_case(words.next());
      if (key == "commands") {
        if (scene_.size.x == 0 || scene_.size.y == 0)
          words.complain("'height' and 'width' must come before 'commands'");
        return lines_.require_end(words);
      }
      if (key == "height" || key == "width") {
        (key == "height" ? scene_.size.y : scene_.size.x) =
            words.whole_cells("the " + key, kCell, kLargestSide);
      } else if (key == "patch") {
        load_patches(std::string(words.take_rest()), open_patches);
      } else if (key == "cost") {
        read_columns(words);
      } else {
        words.complain("expected height, width, cost, patch or commands, not " + in_quotes(key));
      }
      lines_.require_end(words);
    }
    lines_.fail("the file ends before the line 'commands'");
  }

  /// A query has a length for each kind of movement. Only that in 8 directions is ours.
  void read_columns(Words& words) {
    columns_ = words.count("the number of costs");
    octile_column_.reset();
    for (std::uint64_t column = 0; column < columns_ && !words.failed(); ++column) {
      if (words.at_end()) words.complain("the name of a cost is missing");
      const std::string name = lower_case(words.next());
      if (name == "octile" || name == "8c-ncc") octile_column_ = column;
    }
  }

  void load_patches(std::string name, const PatchLoader& open_patches) {
    std::replace(name.begin(), name.end(), '\\', '/');
    try {
      patches_ = read_patches(open_patches(lines_.name().parent_path() / name));
    } catch (const InputError& error) {
      lines_.fail(error.what());
    }
  }

  Vec read_cell(Words& words, const std::string& what) const {
    return {words.whole_cells(what + " x", 0, scene_.size.x - kCell),
            words.whole_cells(what + " y", 0, scene_.size.y - kCell)};
  }

  void stamp(Words& words, Terrain& terrain) {
    const std::uint64_t number = words.count("the patch");
    if (number >= patches_.size()) words.complain("there is no patch " + std::to_string(number));
    const Vec corner = read_cell(words, "the patch's");
    lines_.require_end(words);
    const Terrain& patch = patches_[number];
    const Box area = patch.bounds().moved(corner);
    if (area.clipped(scene_.bounds()) != area) lines_.fail("the patch reaches out of the world");
    const auto apply = [&](Edit::Kind kind, const Box& box) {
      scene_.add(kind, box);
      terrain.apply({kind, box});
    };
    apply(Edit::Kind::clear, area);
    for (const Box& box : patch.blocks()) apply(Edit::Kind::block, box.moved(corner));
  }

  Expectations read_length(std::string_view length, bool starts_in_a_wall) const {
    Words value(length.substr(length.starts_with('-') ? 1 : 0));
    const Figure figure = value.figure("the length");
    if (length.starts_with('-') && figure.value != 1)
      value.complain("only -1 marks an unreachable goal");
    lines_.require_end(value);
    if (!length.starts_with('-')) return published_length(figure);
    return {.status = starts_in_a_wall ? PathStatus::blocked : PathStatus::nearest};
  }

  void ask(Words& words, const Terrain& terrain) {
    PathQuery query{centre_of_cell(read_cell(words, "the start's")),
                    centre_of_cell(read_cell(words, "the goal's"))};
    if (words.failed()) lines_.fail(words.problem());
    for (std::uint64_t column = 0; column < columns_; ++column) {
      const Expectations expected = read_length(words.next(), terrain.is_blocked(query.start));
      if (column == octile_column_) query.expected = expected;
    }
    lines_.require_end(words);
    scene_.statements.emplace_back(query);
    query_lines_.push_back(lines_.line_number());
  }

  TextLines lines_;
  Scene scene_;
  std::uint64_t columns_ = 1;
  std::optional<std::uint64_t> octile_column_ = 0;
  std::vector<Terrain> patches_;
  std::vector<std::size_t> query_lines_;
};

}  // namespace

SceneFile parse_changing_scenario(TextLines lines, const PatchLoader& open_patches) {
  return ChangingScenario(std::move(lines)).read(open_patches);
}

}  // namespace hullwalk::farm

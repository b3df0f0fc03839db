#include "scene/files/scene_file.hpp"

#include <algorithm>
#include <utility>

#include "scene/files/limits.hpp"
#include "scene/files/moving_ai.hpp"
#include "scene/free_obstacles.hpp"
#include "scene/line.hpp"
#include "scene/roster.hpp"
#include "scene/transform.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

class SceneReader {
 public:
  /// One that does not keep the statements only checks them.
  SceneReader(TextLines& lines, const MapLoader& load_map, bool keeps)
      : lines_(lines), load_map_(load_map), keeps_(keeps) {}

  SceneFile read() {
    while (lines_.advance()) std::visit(*this, parse_line(lines_.line()));
    if (file_.scenes.empty()) lines_.fail("there is no scene here; one begins with 'scene 1'");
    require_world();
    return std::move(file_);
  }

  void operator()(BlankLine /*line*/) const {}
  void operator()(const BadLine& line) const { lines_.fail(line.cause); }

  void operator()(SceneLine /*line*/) {
    if (!file_.scenes.empty()) require_world();
    count(1);
    if (!keeps_) file_.scenes.clear();
    file_.scenes.emplace_back();
    has_world_ = false;
    obstacles_ = {};
    roster_ = {};
  }

  void operator()(WorldLine line) { new_world().size = line.size; }

  void operator()(const MapLine& line) {
    Scene& scene = new_world();
    if (!load_map_) lines_.fail("this scene must be self-contained, so it cannot name a map");
    std::string name = line.file;
    std::replace(name.begin(), name.end(), '\\', '/');
    const std::filesystem::path file = lines_.name().parent_path() / name;
    if (keeps_) {
      scene = load_named_map(lines_, load_map_, file);
    } else if (std::exchange(has_map_, true)) {
      // The first counts for nothing, since any one map may be read.
      count(load_named_map(lines_, load_map_, file).statements.size());
    }
  }

  void operator()(const Growth& growth) {
    require_world();
    if (std::exchange(file_.scenes.back().growth, growth))
      lines_.fail("this scene already has a 'grow'; 'scene 1' starts another");
  }

  void operator()(const Statement& statement) { Statement::visit(statement, *this); }

  void operator()(const Edit& edit) {
    require_world();
    if (!obstacles_.admit(edit))
      lines_.fail(edit.is_rect() ? "there is no such rect to remove"
                                 : "there is no such poly to remove");
    if (obstacles_.count() > kMostRects)
      lines_.fail("a scene holds at most 1,000,000 rectangles and polygons at a time");
    add(edit);
  }

  void operator()(const Command& command) {
    require_world();
    if (const std::string problem = roster_.admit(command); !problem.empty()) lines_.fail(problem);
    units_named_ += std::holds_alternative<AddUnit>(command) ? 1 : units_told(command).size();
    if (units_named_ > kMostUnitsNamed)
      lines_.fail("the file's commands name over 20,000,000 units");
    add(command);
  }

  void operator()(const PathQuery& query) { add_query(query); }
  void operator()(const Tick& tick) { add_query(tick); }

 private:
  template <class Kind>
  void add_query(const Kind& query) {
    require_world();
    add(query);
    if (keeps_) file_.query_lines.push_back(lines_.line_number());
  }
  void count(std::size_t statements) {
    statements_ += statements;
    if (statements_ > kMostStatements) lines_.fail(kTooManyStatements);
  }
  template <class Kind>
  void add(const Kind& statement) {
    count(1);
    if (keeps_) file_.scenes.back().statements.emplace_back(statement);
  }
  void require_scene() const {
    if (file_.scenes.empty()) lines_.fail("a scene must begin with 'scene 1'");
  }
  void require_world() const {
    require_scene();
    if (!has_world_) lines_.fail("a scene needs 'world W H' or 'map FILE' after 'scene 1'");
  }
  Scene& new_world() {
    require_scene();
    if (has_world_) lines_.fail("this scene already has a world; 'scene 1' starts another");
    has_world_ = true;
    return file_.scenes.back();
  }

  TextLines& lines_;
  const MapLoader& load_map_;
  bool keeps_;
  std::size_t statements_ = 0;
  std::size_t units_named_ = 0;
  bool has_map_ = false;
  SceneFile file_;
  bool has_world_ = false;
  FreeObstacles obstacles_;
  Roster roster_;
};

}  // namespace

SceneFile parse_scenes(TextLines lines, const MapLoader& load_map) {
  // What could come to too much is checked first, so that it is refused before it takes the memory.
  constexpr std::size_t kSurelySmall = 1U << 20U;
  if (load_map || lines.bytes() > kSurelySmall) {
    SceneReader(lines, load_map, false).read();
    lines.rewind();
  }
  return SceneReader(lines, load_map, true).read();
}

Scene parse_scene(std::string_view text) {
  SceneFile file = parse_scenes({"scene", text});
  if (file.scenes.size() > 1) throw InputError("expected one scene, and found several");
  return std::move(file.scenes.front());
}

std::vector<Scene> scenes_if_any(std::string_view bytes) {
  try {
    return parse_scenes({"input", bytes}).scenes;
  } catch (const InputError&) {
    return {};
  }
}

Scene salvage_scene(std::string_view bytes) {
  constexpr Coord kUsualSide = 40 * kCell;
  Scene scene{{kUsualSide, kUsualSide}};
  for (std::size_t begin = 0, end = 0; begin < bytes.size(); begin = end + 1) {
    end = std::min(bytes.find('\n', begin), bytes.size());
    Line line = parse_line(bytes.substr(begin, end - begin));
    if (const auto* world = std::get_if<WorldLine>(&line)) scene.size = world->size;
    if (auto* statement = std::get_if<Statement>(&line))
      scene.statements.push_back(std::move(*statement));
  }
  repair(scene);
  return scene;
}

SceneFile load_scenes(const std::filesystem::path& file) {
  if (lower_case(file.extension().string()) == ".scen") {
    return parse_scenario(TextLines::open(file), load_scenario_map(file));
  }
  return parse_scenes(TextLines::open(file), load_map);
}

Scene load_crowd_scene(const std::filesystem::path& file) {
  for (Scene& scene : load_scenes(file).scenes) {
    if (scene.has_crowd()) return std::move(scene);
  }
  throw InputError(file.string() + ": there is no crowd in it; `hullwalk run --svg` draws paths");
}

}  // namespace hullwalk::farm

#include "scene/scene_text.hpp"

#include <array>
#include <cstdio>
#include <initializer_list>
#include <utility>

#include "scene/feature.hpp"
#include "scene/features/crowd.hpp"
#include "scene/line.hpp"

namespace hullwalk::farm {
namespace {

class SceneWriter {
 public:
  explicit SceneWriter(Spelling spelling) : spelling_(spelling) {}

  std::string write(const Scene& scene) {
    bounds_ = scene.bounds();
    text_ = "scene " + std::to_string(kSceneVersion);
    // To grow would hold the text of a large map twice.
    constexpr std::size_t kUsualLine = 28;
    text_.reserve(kUsualLine * scene.statements.size());
    line("world", {scene.size.x, scene.size.y});
    if (scene.growth && !spelling_.is_wire)
      text_ += "\ngrow " + scene.growth->shape + ' ' + std::to_string(scene.growth->seed);
    for (const Statement& statement : scene.statements) Statement::visit(statement, *this);
    text_ += '\n';
    return std::move(text_);
  }

  void operator()(const Edit& edit) {
    if (edit.is_polygon()) {
      text_ += edit.adds() ? "\npoly" : "\nunpoly";
      for (const Vec corner : edit.corners) numbers({corner.x, corner.y});
      return;
    }
    constexpr std::array<std::string_view, 5> kKeywords{"block", "clear", "rect", "unrect",
                                                        "terrain"};
    const Box box = spelling_.is_wire && edit.is_cells() ? edit.box.clipped(bounds_) : edit.box;
    if (box.is_empty()) return;
    line(kKeywords[static_cast<std::size_t>(edit.kind)], {box.x0, box.y0, box.x1, box.y1});
    if (edit.kind == Edit::Kind::terrain) text_ += ' ' + spelling_.terrain(edit.terrain);
  }

  void operator()(const Command& command) { text_ += '\n' + command_text(command, spelling_); }
  void operator()(const Tick& tick) { text_ += '\n' + tick_text(tick); }

  void operator()(const PathQuery& query) {
    line("path", {query.start.x, query.start.y, query.goal.x, query.goal.y});
    for (const QueryOption& one : query_options()) option(one.name, one.write(query, spelling_));
    if (spelling_.is_wire) return;
    const Expectations& expected = query.expected;
    if (expected.status) option("expect", name_of(*expected.status));
    if (expected.shortest) option("shortest", to_text(*expected.shortest));
    if (expected.octile) option("octile", to_text(*expected.octile));
    if (expected.gap) option("gap", to_text(*expected.gap));
    if (expected.work)
      option("work", expected.work->subject + ':' + std::to_string(expected.work->steps));
  }

 private:
  void line(std::string_view keyword, std::initializer_list<Coord> values) {
    (text_ += '\n') += keyword;
    numbers(values);
  }

  void numbers(std::initializer_list<Coord> values) {
    for (const Coord value : values) (text_ += ' ') += spelling_.number(value);
  }

  void option(std::string_view name, std::string_view value) {
    if (!value.empty()) (((text_ += ' ') += name) += '=') += value;
  }

  Spelling spelling_;
  Box bounds_;
  std::string text_;
};

}  // namespace

std::string to_text(const Scene& scene) { return SceneWriter({.is_wire = false}).write(scene); }
std::string to_wire(const Scene& scene) { return SceneWriter({.is_wire = true}).write(scene); }
std::string to_text(Vec point) { return "(" + decimal(point.x) + ", " + decimal(point.y) + ")"; }

std::string to_text(const Figure& figure) {
  std::array<char, 64> digits{};
  std::snprintf(digits.data(), digits.size(), "%.*f", figure.decimals, figure.value);
  return digits.data();
}

}  // namespace hullwalk::farm

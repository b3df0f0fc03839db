#include "scene/scene_text.hpp"

#include <fmt/core.h>

#include <array>
#include <initializer_list>
#include <utility>

#include "scene/crowd_line.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

class SceneWriter {
 public:
  explicit SceneWriter(bool wire) : wire_(wire) {}

  std::string write(const Scene& scene) {
    bounds_ = scene.bounds();
    text_ = "scene " + std::to_string(kSceneVersion);
    line("world", {scene.size.x, scene.size.y});
    for (const Statement& statement : scene.statements) std::visit(*this, statement);
    text_ += '\n';
    return std::move(text_);
  }

  void operator()(const Edit& edit) {
    constexpr std::array<std::string_view, 5> kKeywords{"block", "clear", "rect", "unrect",
                                                        "terrain"};
    const Box box = wire_ && edit.is_cells() ? edit.box.clipped(bounds_) : edit.box;
    if (box.is_empty()) return;
    line(kKeywords[static_cast<std::size_t>(edit.kind)], {box.x0, box.y0, box.x1, box.y1});
    if (edit.kind == Edit::Kind::terrain) text_ += " " + kind_text(edit.terrain);
  }

  void operator()(const Command& command) {
    const auto exact = [](Coord value) {
      std::string text;
      append_exact_decimal(text, value);
      return text;
    };
    text_ += '\n' + command_text(command, wire_ ? +exact : decimal);
    costs(" costs=", command.costs);
  }

  void operator()(const PathQuery& query) {
    if (query.ticks != 0) {
      text_ += query.ticks == kUntilSettled ? "\nsettle" : "\ntick " + std::to_string(query.ticks);
      return;
    }
    line("path", {query.start.x, query.start.y, query.goal.x, query.goal.y});
    if (query.radius != 0) number(" radius=", query.radius);
    point(" from=", query.from);
    if (query.margin) number(" margin=", *query.margin);
    if (query.budget) text_ += " budget=" + std::to_string(*query.budget);
    costs(" costs=", query.costs);
    point(" to=", query.to);
    if (query.range != 0) number(" range=", query.range);
    if (query.smooth) text_ += *query.smooth ? " smooth=on" : " smooth=off";
    if (query.ferry) {
      number(" ferry=", query.ferry->radius);
      costs(" ferry-costs=", query.ferry->costs);
    }
    if (wire_) return;
    if (query.expected.status) text_ += fmt::format(" expect={}", name_of(*query.expected.status));
    figure("shortest", query.expected.shortest);
    figure("octile", query.expected.octile);
    figure("gap", query.expected.gap);
    if (const std::optional<WorkBound>& bound = query.expected.work)
      text_ += fmt::format(" work={}:{}", bound->subject, bound->steps);
  }

 private:
  void line(std::string_view keyword, std::initializer_list<Coord> values) {
    text_ += '\n';
    text_ += keyword;
    for (const Coord value : values) number(" ", value);
  }

  void number(std::string_view prefix, Coord value) {
    text_ += prefix;
    if (wire_) {
      append_exact_decimal(text_, value);
    } else {
      text_ += decimal(value);
    }
  }

  void point(std::string_view prefix, const std::optional<Vec>& at) {
    if (!at) return;
    number(prefix, at->x);
    number(":", at->y);
  }

  std::string kind_text(std::uint8_t kind) const {
    return wire_ ? std::to_string(kind) : name_of_terrain(kind);
  }

  void costs(std::string_view prefix, const Costs& all) {
    for (const auto& [kind, cost] : all.changes()) {
      text_ += fmt::format("{}{}:{}", prefix, kind_text(kind), cost);
      prefix = ",";
    }
  }

  void figure(std::string_view name, const std::optional<Figure>& figure) {
    if (figure) text_ += fmt::format(" {}={:.{}f}", name, figure->value, figure->decimals);
  }

  bool wire_;
  Box bounds_;
  std::string text_;
};

}  // namespace

std::string to_text(const Scene& scene) { return SceneWriter(false).write(scene); }
std::string to_wire(const Scene& scene) { return SceneWriter(true).write(scene); }
std::string to_text(Vec point) { return "(" + decimal(point.x) + ", " + decimal(point.y) + ")"; }

}  // namespace hullwalk::farm

#include "report/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "report/assets.hpp"
#include "report/xml.hpp"
#include "rules/grid/lattice.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

// More would make a file that no viewer opens and nobody reads.
constexpr std::size_t kMostPanels = 12;
constexpr std::size_t kMostQueries = 200;
constexpr double kHeadingHeight = 44;
constexpr double kLegendHeight = 48;
constexpr double kGutter = 16;

std::string shortened(const std::string& text) {
  constexpr std::size_t kFitsPanel = 88;
  return text.size() <= kFitsPanel ? text : text.substr(0, kFitsPanel - 3) + "...";
}

std::optional<PathQuery> path_in(const Statement& statement) {
  const auto* path = as<PathQuery>(statement);
  return path != nullptr ? std::optional(*path) : std::nullopt;
}

void thin_out(std::vector<DrawnQuery>& queries) {
  const std::size_t stride = (queries.size() + kMostQueries - 1) / kMostQueries;
  if (stride <= 1) return;
  std::size_t index = 0;
  std::erase_if(queries, [&](const DrawnQuery&) { return index++ % stride != 0; });
}

void describe(Panel& panel, const std::string& subject, std::size_t last) {
  const std::size_t count = panel.queries.size();
  const DrawnQuery& first = panel.queries.front();
  panel.title = count == 1 ? fmt::format("{}: path {}", subject, last)
                           : fmt::format("{}: paths {} to {}", subject, last - count + 1, last);
  panel.caption = "radius " + decimal(first.unit().radius);
  if (count == 1) {
    panel.caption += fmt::format(", {}, length {:.4f}", first.answer.keyword(),
                                 length_under(panel.traits, first.answer.points()));
  }
  thin_out(panel.queries);
  if (panel.queries.size() < count)
    panel.caption += fmt::format("; {} are drawn", panel.queries.size());
}

pugi::xml_node add_group_at(pugi::xml_node parent, double x, double y) {
  return add_element(parent, "g", {{"transform", fmt::format("translate({} {})", x, y)}});
}

void draw_legend(pugi::xml_node parent) {
  constexpr std::string_view kSquare = "M0 -10h12v12h-12z";
  constexpr std::string_view kLine = "M-4 -4h18";
  constexpr std::string_view kDot = "M1 -4a5 5 0 0 0 10 0a5 5 0 0 0 -10 0";
  constexpr std::array<std::array<std::string_view, 3>, 10> kEntries{
      {{kSquare, "cells", "blocked cells"},
       {kSquare, "rects", "free obstacle"},
       {kSquare, "grown", "grown by radius"},
       {kLine, "hull", "hull"},
       {kDot, "spot", "failing spot"},
       {kDot, "start", "start"},
       {kDot, "goal", "goal"},
       {kLine, "route", "path"},
       {kLine, "wrong", "wrong path"},
       {kLine, "right", "right path"}}};
  constexpr std::array<double, 5> kColumns{34, 148, 266, 396, 500};
  for (std::size_t i = 0; i < kEntries.size(); ++i) {
    const auto& [outline, style, label] = kEntries[i];
    const pugi::xml_node entry = add_group_at(parent, kColumns[i % 5], i < 5 ? 20 : 40);
    add_element(entry, "path", {{"class", style}, {"d", outline}});
    add_element(entry, "text", {{"x", 18}}, label);
  }
}

}  // namespace

Panel failure_panel(const std::string& subject, const Scene& scene, const Failure& failure,
                    const std::optional<Answer>& answer) {
  Panel panel{
      Terrain(scene.size), {}, fmt::format("{}: {}", subject, failure.invariant), failure.message};
  std::size_t index = 0;
  for (const Statement& statement : scene.statements) {
    if (const auto* edit = as<Edit>(statement)) {
      panel.terrain.apply(*edit);
    } else if (is_query(statement) && index++ == failure.query) {
      panel.queries.push_back({path_in(statement), answer.value_or(Answer{}),
                               !failure.invariant.starts_with("hull."), failure.spot,
                               answer.has_value()});
      break;
    }
  }
  return panel;
}

std::vector<Panel> scene_panels(const std::string& subject, const Scene& scene,
                                const std::vector<Answer>& answers,
                                const std::vector<Failure>& failures, const Traits& traits) {
  std::vector<Panel> panels;
  for (std::size_t i = 0; i < std::min(failures.size(), kMostPanels / 2); ++i) {
    panels.push_back(failure_panel(subject, scene, failures[i], answers[failures[i].query]));
    panels.back().traits = traits;
  }
  Panel open{.terrain = Terrain(scene.size), .traits = traits};
  std::size_t index = 0;
  const auto close = [&] {
    if (!open.queries.empty() && panels.size() <= kMostPanels) {
      describe(open, subject, index);
      panels.push_back(open);
    }
    open.queries.clear();
  };
  for (const Statement& statement : scene.statements) {
    const Coord radius = DrawnQuery{path_in(statement)}.unit().radius;
    if (!is_query(statement) || (!open.queries.empty() && open.queries[0].unit().radius != radius))
      close();
    if (const auto* edit = as<Edit>(statement)) {
      open.terrain.apply(*edit);
    } else if (is_query(statement) && index < answers.size()) {
      const bool failed =
          std::any_of(failures.begin(), failures.end(),
                      [&](const Failure& failure) { return failure.query == index; });
      open.queries.push_back({path_in(statement), answers[index++], failed});
    }
  }
  close();
  if (panels.empty()) panels.push_back({open.terrain, {}, subject + ": no paths", "", traits});
  return panels;
}

std::string to_svg(const std::vector<Panel>& panels) {
  const std::size_t shown = std::min(panels.size(), kMostPanels);
  const std::size_t columns = std::clamp<std::size_t>(shown, 1, shown > 4 ? 3 : 2);
  const auto left = [&](std::size_t i) { return static_cast<double>(i) * (kPanelSide + kGutter); };
  const auto top = [&](std::size_t row) {
    return static_cast<double>(row) * (kPanelSide + kHeadingHeight);
  };
  const double bottom = top((shown + columns - 1) / columns);
  const double height = bottom + kLegendHeight;
  pugi::xml_document document;
  const pugi::xml_node svg =
      add_element(document, "svg",
                  {{"xmlns", "http://www.w3.org/2000/svg"},
                   {"width", left(columns)},
                   {"height", height},
                   {"viewBox", fmt::format("0 0 {} {}", left(columns), height)}});
  add_element(svg, "style", {}, asset("drawing.css"));
  add_element(svg, "rect", {{"width", "100%"}, {"height", "100%"}, {"fill", "#f5f7fa"}});
  for (std::size_t i = 0; i < shown; ++i) {
    const pugi::xml_node group =
        add_group_at(svg, left(i % columns), top(i / columns) + kHeadingHeight);
    add_element(group, "text", {{"class", "title"}, {"x", 30}, {"y", -22}},
                shortened(panels[i].title));
    add_element(group, "text", {{"x", 30}, {"y", -3}}, shortened(panels[i].caption));
    draw_map(group, panels[i]);
  }
  const pugi::xml_node legend = add_group_at(svg, 0, bottom);
  draw_legend(legend);
  if (shown < panels.size())
    add_element(legend, "text", {{"x", 646}, {"y", 20}}, "Later panels are left out.");
  return xml_text(document);
}

std::string to_inline_svg(const Panel& panel) {
  pugi::xml_document document;
  const pugi::xml_node svg =
      add_element(document, "svg",
                  {{"viewBox", fmt::format("0 0 {} {}", kPanelSide, kPanelSide + kLegendHeight)},
                   {"role", "img"},
                   {"aria-label", panel.caption}});
  draw_map(svg, panel);
  draw_legend(add_group_at(svg, 0, kPanelSide));
  return xml_text(document);
}

}  // namespace hullwalk::farm

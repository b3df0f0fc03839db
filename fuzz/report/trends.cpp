#include "report/trends.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "report/plain_text.hpp"
#include "report/xml.hpp"

namespace hullwalk::farm {
namespace {

constexpr std::size_t kMostBars = 60;
constexpr double kLeft = 44;
constexpr double kPlotWidth = 320;
constexpr double kPlotHeight = 110;
constexpr double kTop = 10;

struct Bar {
  const Run* run;
  double value;
  /// The part of the value that is drawn in the accent colour.
  double part;
  std::string label;
};

std::string short_number(double value) {
  if (value >= 1e9) return fmt::format("{:g}G", value / 1e9);
  if (value >= 1e6) return fmt::format("{:g}M", value / 1e6);
  return value >= 1e3 ? fmt::format("{:g}k", value / 1e3) : fmt::format("{:g}", value);
}

/// The least of 2, 4, 6, 8 or 10 times a power of ten that holds the value, so that half is whole.
double axis_top(double value) {
  const double step = 2 * std::pow(10.0, std::floor(std::log10(std::max(value, 1.0))));
  return step * std::max(std::ceil(value / step), 1.0);
}

PageData empty_figure(const std::string& title, const std::string& excuse) {
  return PageFields{{"title", title}, {"excuse", excuse}};
}

struct Plot {
  void add_grid_line(double y, const std::string& label) const {
    add_element(svg, "path",
                {{"class", "grid"}, {"d", fmt::format("M{} {:.1f}h{}", kLeft, y, kPlotWidth)}});
    add_element(svg, "text",
                {{"class", "tick"}, {"x", kLeft - 5}, {"y", y + 3}, {"text-anchor", "end"}}, label);
  }

  PageData figure(const std::string& title, const Run& first, const Run& last,
                  const PageList& latest) const {
    pugi::xml_node(svg).append_attribute("aria-label") = title.c_str();
    add_element(svg, "text", {{"class", "tick"}, {"x", kLeft}, {"y", 136}},
                fmt::format("{} to {} UTC", format_time(first.started), format_time(last.started)));
    return PageFields{{"title", title}, {"svg", xml_text(document)}, {"latest", latest}};
  }

  pugi::xml_document document;
  pugi::xml_node svg = add_element(document, "svg", {{"viewBox", "0 0 370 142"}, {"role", "img"}});
};

PageData chart(const std::string& title, std::vector<Bar> bars, const std::string& if_empty,
               double top = 0) {
  if (bars.empty()) return empty_figure(title, if_empty);
  if (bars.size() > kMostBars) bars.erase(bars.begin(), bars.end() - kMostBars);
  if (top == 0) {
    for (const Bar& bar : bars) top = std::max(top, axis_top(bar.value));
  }
  const auto y = [&](double value) { return kTop + kPlotHeight * (1 - value / top); };
  const Plot plot;
  for (const double level : {0.0, top / 2, top}) plot.add_grid_line(y(level), short_number(level));
  const double pitch = kPlotWidth / static_cast<double>(std::max<std::size_t>(bars.size(), 8));
  double x = kLeft;
  for (const Bar& bar : bars) {
    const pugi::xml_node group = add_element(plot.svg, "g");
    add_element(group, "title", {}, sighting_text(*bar.run) + ": " + bar.label);
    for (const auto& [style, value] : {std::pair("bar", bar.value), std::pair("part", bar.part)}) {
      add_element(group, "rect",
                  {{"class", style},
                   {"x", x},
                   {"y", y(value)},
                   {"width", pitch * 0.8},
                   {"height", y(0) - y(value)}});
    }
    x += pitch;
  }
  return plot.figure(title, *bars.front().run, *bars.back().run,
                     {PageFields{{"text", bars.back().label}}});
}

/// One subject's mean in the runs that measured it, by their place on the chart.
using Series = std::map<std::size_t, double>;

/// Means over other scenes do not compare, so a series starts again when its scenes change.
std::map<std::string, Series> series_of(const std::vector<const Run*>& runs,
                                        std::optional<double> Measure::*mean) {
  std::map<std::string, Series> all;
  std::map<std::string, std::string> scenes;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    for (const Measure& measure : runs[i]->measures) {
      if ((measure.*mean).value_or(0) <= 0) continue;
      if (std::exchange(scenes[measure.subject], measure.scenes) != measure.scenes)
        all[measure.subject].clear();
      all[measure.subject][i] = *(measure.*mean);
    }
  }
  return all;
}

/// By the order in which subjects were first measured, so that a new one changes no other's.
std::map<std::string, std::string> colours_of(const std::vector<const Run*>& runs) {
  // The golden angle keeps any number of hues apart.
  constexpr double kStep = 137.5;
  std::map<std::string, std::string> colours;
  for (const Run* run : runs) {
    for (const Measure& measure : run->measures)
      colours.try_emplace(
          measure.subject,
          fmt::format("hsl({:.0f}, 80%, 34%)",
                      std::fmod(215 + kStep * static_cast<double>(colours.size()), 360)));
  }
  return colours;
}

/// A line for each subject, as the change since its first run.
PageData change_chart(const std::string& title, std::vector<const Run*> runs,
                      std::optional<double> Measure::*mean) {
  const std::map<std::string, std::string> colours = colours_of(runs);
  if (runs.size() > kMostBars) runs.erase(runs.begin(), runs.end() - kMostBars);
  const std::map<std::string, Series> all = series_of(runs, mean);
  if (all.empty()) return empty_figure(title, "No run has measured it here.");
  const auto change = [](const Series& series, double value) {
    return 100 * (value / series.begin()->second - 1);
  };
  double top = 0;
  for (const auto& [subject, series] : all) {
    for (const auto& point : series)
      top = std::max(top, axis_top(std::abs(change(series, point.second))));
  }
  const auto y = [&](double percent) { return kTop + kPlotHeight * (1 - percent / top) / 2; };
  const Plot plot;
  for (const double level : {-top, 0.0, top})
    plot.add_grid_line(y(level), fmt::format("{:+g}%", level));
  PageList latest;
  for (const auto& [subject, series] : all) {
    const std::string& colour = colours.at(subject);
    std::string points;
    for (const auto& [place, value] : series) {
      const double x = kLeft + kPlotWidth * (static_cast<double>(place) + 0.5) /
                                   static_cast<double>(runs.size());
      points += fmt::format("{:.1f},{:.1f} ", x, y(change(series, value)));
      const pugi::xml_node dot =
          add_element(plot.svg, "circle",
                      {{"cx", x}, {"cy", y(change(series, value))}, {"r", 2.5}, {"fill", colour}});
      add_element(dot, "title", {},
                  fmt::format("{}: {} {:.6g}", sighting_text(*runs[place]), subject, value));
    }
    add_element(plot.svg, "polyline", {{"class", "line"}, {"stroke", colour}, {"points", points}});
    const double last = series.rbegin()->second;
    latest.emplace_back(PageFields{
        {"comma", latest.empty() ? "" : ", "},
        {"colour", colour},
        {"text", fmt::format("{} {:.4g} ({:+.1f}%)", subject, last, change(series, last))}});
  }
  return plot.figure(title, *runs.front(), *runs.back(), latest);
}

}  // namespace

PageList trend_charts(const std::vector<Run>& runs) {
  const auto real = [](std::uint64_t count) { return static_cast<double>(count); };
  std::vector<Bar> paths;
  std::vector<Bar> findings;
  std::vector<Bar> coverage;
  std::vector<const Run*> measured;
  for (const Run& run : runs) {
    if (!run.measures.empty()) measured.push_back(&run);
    if (run.command == "farm") {
      const std::uint64_t checked = run.total(&Tally::paths);
      paths.push_back({&run, real(checked), 0, counted(checked, "path")});
    }
    if (run.command == "farm" || run.command == "triage") {
      findings.push_back(
          {&run, real(run.findings), real(run.new_findings),
           fmt::format("{}, {} new", counted(run.findings, "finding"), run.new_findings)});
    }
    if (run.lines.total > 0) {
      coverage.push_back({&run, run.lines.percent(), 0,
                          fmt::format("{:.1f}% of lines, {:.1f}% of branches", run.lines.percent(),
                                      run.branches.percent())});
    }
  }
  return {chart("Paths checked, by campaign", paths, "No campaign has run here."),
          chart("Findings, with the new ones in red", findings, "No campaign has run here."),
          chart("Lines that the corpus covers, %", coverage,
                "The command \"hullwalk corpus coverage\" measures it.", 100),
          change_chart("Mean path length on fixed scenes", measured, &Measure::mean_length),
          change_chart("Mean work on fixed scenes", measured, &Measure::mean_work)};
}

}  // namespace hullwalk::farm

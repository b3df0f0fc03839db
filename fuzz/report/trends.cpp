#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "report/markup.hpp"
#include "report/report.hpp"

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

std::string empty_figure(std::string_view title, std::string_view excuse) {
  return fmt::format("<figure><figcaption>{}</figcaption><p>{}</p></figure>\n", title, excuse);
}

std::string figure(std::string_view title, const std::string& svg, const Run& first,
                   const Run& last, const std::string& latest) {
  return fmt::format(
      R"(<figure><figcaption>{}</figcaption><svg viewBox="0 0 370 142" role="img">{})"
      R"(<text class="tick" x="{}" y="136">{} to {} UTC</text></svg><p>Latest: {}</p></figure>)",
      title, svg, kLeft, format_time(first.started), format_time(last.started), latest);
}

std::string grid_line(double y, const std::string& label) {
  return fmt::format(
      R"(<path class="grid" d="M{} {:.1f}h{}"/><text class="tick" x="{}" y="{:.1f}" text-anchor="end">{}</text>)",
      kLeft, y, kPlotWidth, kLeft - 5, y + 3, label);
}

std::string chart(std::string_view title, std::vector<Bar> bars, std::string_view if_empty,
                  double top = 0) {
  if (bars.empty()) return empty_figure(title, if_empty);
  if (bars.size() > kMostBars) bars.erase(bars.begin(), bars.end() - kMostBars);
  if (top == 0) {
    for (const Bar& bar : bars) top = std::max(top, axis_top(bar.value));
  }
  const auto y = [&](double value) { return kTop + kPlotHeight * (1 - value / top); };
  std::string svg;
  for (const double level : {0.0, top / 2, top}) svg += grid_line(y(level), short_number(level));
  const double pitch = kPlotWidth / static_cast<double>(std::max<std::size_t>(bars.size(), 8));
  double x = kLeft;
  for (const Bar& bar : bars) {
    svg += fmt::format("<g><title>{}: {}</title>", escaped(sighting_text(*bar.run)), bar.label);
    for (const auto& [style, value] : {std::pair("bar", bar.value), std::pair("part", bar.part)}) {
      svg +=
          fmt::format(R"(<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)",
                      style, x, y(value), pitch * 0.8, y(0) - y(value));
    }
    svg += "</g>";
    x += pitch;
  }
  return figure(title, svg, *bars.front().run, *bars.back().run, bars.back().label);
}

/// One subject's mean in the runs that measured it, by their place on the chart.
using Series = std::map<std::size_t, double>;

/// Means over other scenes do not compare, so a series starts again when its yardstick changes.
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

/// A line for each subject, as the change since its first run.
std::string change_chart(std::string_view title, std::vector<const Run*> runs,
                         std::optional<double> Measure::*mean) {
  constexpr std::array<std::string_view, 10> kColours{"#1f6feb", "#d9480f", "#2b8a3e", "#862e9c",
                                                      "#0b7285", "#a61e4d", "#5c940d", "#795548",
                                                      "#495057", "#b08800"};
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
  std::string svg;
  for (const double level : {-top, 0.0, top})
    svg += grid_line(y(level), fmt::format("{:+g}%", level));
  std::string latest;
  std::size_t count = 0;
  for (const auto& [subject, series] : all) {
    const std::string_view colour = kColours[count++ % kColours.size()];
    std::string points;
    for (const auto& [place, value] : series) {
      const double x = kLeft + kPlotWidth * (static_cast<double>(place) + 0.5) /
                                   static_cast<double>(runs.size());
      points += fmt::format("{:.1f},{:.1f} ", x, y(change(series, value)));
      svg += fmt::format(
          R"(<circle cx="{:.1f}" cy="{:.1f}" r="2.5" fill="{}"><title>{}: {} {:.6g}</title></circle>)",
          x, y(change(series, value)), colour, escaped(sighting_text(*runs[place])),
          escaped(subject), value);
    }
    svg += fmt::format(R"(<polyline class="line" stroke="{}" points="{}"/>)", colour, points);
    const double last = series.rbegin()->second;
    latest += fmt::format(R"({}<span style="color:{}">{} {:.4g} ({:+.1f}%)</span>)",
                          latest.empty() ? "" : ", ", colour, escaped(subject), last,
                          change(series, last));
  }
  return figure(title, svg, *runs.front(), *runs.back(), latest);
}

}  // namespace

std::string draw_trends(const std::vector<Run>& runs) {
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
  return chart("Paths checked, by campaign", paths, "No campaign has run here.") +
         chart("Findings, with the new ones in red", findings, "No campaign has run here.") +
         chart("Engine lines that the corpus covers, %", coverage,
               "Run <code>hullwalk corpus coverage</code> to measure it.", 100) +
         change_chart("Mean path length on fixed scenes", measured, &Measure::mean_length) +
         change_chart("Mean work on fixed scenes", measured, &Measure::mean_work);
}

}  // namespace hullwalk::farm

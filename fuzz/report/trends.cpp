#include <fmt/core.h>

#include <algorithm>
#include <cmath>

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

std::string chart(std::string_view title, std::vector<Bar> bars, std::string_view if_empty,
                  double top = 0) {
  if (bars.empty())
    return fmt::format("<figure><figcaption>{}</figcaption><p>{}</p></figure>\n", title, if_empty);
  if (bars.size() > kMostBars) bars.erase(bars.begin(), bars.end() - kMostBars);
  if (top == 0) {
    for (const Bar& bar : bars) top = std::max(top, axis_top(bar.value));
  }
  const auto y = [&](double value) { return kTop + kPlotHeight * (1 - value / top); };
  std::string svg;
  for (const double level : {0.0, top / 2, top}) {
    svg += fmt::format(
        R"(<path class="grid" d="M{} {:.1f}h{}"/><text class="tick" x="{}" y="{:.1f}" text-anchor="end">{}</text>)",
        kLeft, y(level), kPlotWidth, kLeft - 5, y(level) + 3, short_number(level));
  }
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
  return fmt::format(
      R"(<figure><figcaption>{}</figcaption><svg viewBox="0 0 370 142" role="img">{})"
      R"(<text class="tick" x="{}" y="136">{} to {} UTC</text></svg><p>Latest: {}</p></figure>)",
      title, svg, kLeft, format_time(bars.front().run->started),
      format_time(bars.back().run->started), bars.back().label);
}

}  // namespace

std::string draw_trends(const std::vector<Run>& runs) {
  const auto real = [](std::uint64_t count) { return static_cast<double>(count); };
  std::vector<Bar> paths;
  std::vector<Bar> findings;
  std::vector<Bar> coverage;
  for (const Run& run : runs) {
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
               "Run <code>hullwalk corpus coverage</code> to measure it.", 100);
}

}  // namespace hullwalk::farm

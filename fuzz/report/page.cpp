// The HTML report. Whatever a scene, a log or a subject said passes through escaped().

#include <fmt/core.h>

#include "report/assets.hpp"
#include "report/markup.hpp"
#include "report/picture.hpp"
#include "report/report.hpp"

namespace hullwalk::farm {
namespace {

std::string badge(State state) {
  return fmt::format(R"(<span class="badge {0}">{0}</span>)", name_of(state));
}

std::string fact(std::string_view label, const std::string& value) {
  return value.empty() ? "" : fmt::format("<dt>{}</dt><dd>{}</dd>", label, escaped(value));
}

std::string viewer(const Panel& panel) {
  if (panel.journeys.empty()) return "";
  return fmt::format(
      R"(<div class="viewer"><svg viewBox="0 0 {0} {1}" role="img" aria-label="{2}">{3})"
      R"svg(<g transform="translate(0 {0})">{4}</g></svg><p><button data-zoom="in">Zoom in</button> )svg"
      R"(<button data-zoom="out">Zoom out</button> {5}<button data-zoom="reset">Reset</button> <output></output></p></div>)",
      kPanelSide, kPanelSide + kLegendHeight, escaped(panel.caption), draw_map(panel),
      draw_legend(),
      panel.journeys.front().spot ? R"(<button data-zoom="spot">To the spot</button> )" : "");
}

std::string card(const Entry& entry, const Panel& panel, std::size_t number) {
  const Finding& finding = entry.finding;
  std::string facts = fact("Subject", finding.subject) + fact("Invariant", finding.invariant) +
                      fact("Cause", finding.cause) +
                      fact("Seen", finding.count > 0 ? counted(finding.count, "time") : "") +
                      fact("First", finding.first_seen ? sighting_text(*finding.first_seen) : "") +
                      fact("Last", finding.last_seen ? sighting_text(*finding.last_seen) : "") +
                      fact("Known", finding.known);
  for (const BisectionRecord& record : entry.bisections) facts += fact("Bisected", record.text());
  return fmt::format(
      "<details class=\"card\" id=\"f{}\"{}><summary>{} <b>{}</b> <span>{}</span></summary>\n<div "
      "class=\"body\">{}"
      "<div class=\"facts\"><dl>{}</dl><h3>Run it</h3><pre "
      "class=\"command\">{}</pre><h3>Case</h3><pre>{}</pre>{}"
      "</div></div></details>\n",
      number, entry.is_red || finding.state < State::flaky ? " open" : "", badge(finding.state),
      escaped(finding.signature), escaped(finding.message), viewer(panel), facts,
      escaped(entry.command), escaped(entry.case_text),
      entry.log.empty() ? "" : "<h3>Log</h3><pre>" + escaped(entry.log) + "</pre>");
}

std::string row(const Finding& finding) {
  return fmt::format("<tr><td>{}</td><td>{}</td><td class=\"number\">{}</td><td>{}</td></tr>\n",
                     badge(finding.state), escaped(finding.signature), with_commas(finding.count),
                     escaped(finding.message));
}

std::string headline(const Report& report) {
  std::string tiles;
  for (const State state :
       {State::fresh, State::regressed, State::flaky, State::known, State::fixed}) {
    tiles += fmt::format(R"(<div class="tile {}"><b>{}</b>{}</div>)",
                         report.count(state) > 0 ? name_of(state) : "none",
                         with_commas(report.count(state)), name_of(state));
  }
  return tiles + fmt::format(R"(<div class="tile"><b>{}</b>paths in {}</div>)",
                             with_commas(report.paths()), counted(report.runs.size(), "run"));
}

std::string matrix_html(const Report& report) {
  if (report.cells.empty()) return "";
  const std::vector<std::vector<std::string>> rows = matrix_table(report.cells);
  std::string html = "<p>" + escaped(sighting_text(report.matrix_run)) +
                     ". HASH covers the subjects that use no floats. In brackets: failures.</p>\n"
                     "<div class=\"matrix\"><table><tr>";
  for (const std::string& title : rows.front()) html += "<th>" + escaped(title) + "</th>";
  for (std::size_t i = 1; i < rows.size(); ++i) {
    html += fmt::format(
        R"(</tr><tr><td title="{0}">{1}</td><td><span class="badge {2}">{2}</span></td>)",
        escaped(report.cells[i - 1].build), escaped(rows[i][0]), rows[i][1]);
    for (std::size_t column = 2; column < rows[i].size(); ++column)
      html += "<td><code>" + escaped(rows[i][column]) + "</code></td>";
  }
  html += "</tr></table></div>\n<ul>";
  for (const std::string& note : matrix_notes(report.cells))
    html += "<li>" + escaped(note) + "</li>\n";
  return html + "</ul>\n";
}

std::string section(std::string_view title, const std::string& content) {
  return content.empty() ? "" : fmt::format("<h2>{}</h2>\n{}", title, content);
}

}  // namespace

std::string to_html(const Report& report) {
  std::string urgent;
  std::string open;
  std::string rest;
  std::size_t number = 0;
  for (const Entry& entry : report.entries) {
    if (!entry.panel) {
      rest += row(entry.finding);
    } else {
      (entry.is_red || entry.finding.state < State::flaky ? urgent : open) +=
          card(entry, *entry.panel, ++number);
    }
  }
  for (const std::string& problem : report.unreadable) {
    urgent += "<p class=\"card\">A case cannot be read: " + escaped(problem) + "</p>\n";
  }
  if (!rest.empty()) {
    rest =
        "<table><thead><tr><th>State</th><th>Case</th><th "
        "class=\"number\">Seen</th><th>Failure</th></tr></thead>\n<tbody>" +
        rest + "</tbody></table>\n";
  }
  return fmt::format(
      R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Hullwalk: {} new</title><style>{}{}</style></head>
<body><header><h1>Hullwalk</h1><p>{}</p><input type="search" placeholder="Filter the findings" aria-label="Filter the findings"></header>
<div class="tiles">{}</div>
{}{}{}{}{}<script>{}</script></body></html>
)",
      report.count(State::fresh) + report.count(State::regressed), drawing_styles(),
      report_styles(),
      report.runs.empty() ? "No runs yet"
                          : "Latest run: " + escaped(sighting_text(report.runs.back())),
      headline(report), section("Needs a look", urgent.empty() ? "<p>Nothing new.</p>\n" : urgent),
      section("Over runs", "<div class=\"trends\">" + draw_trends(report.runs) + "</div>\n"),
      section("Build matrix", matrix_html(report)), section("Known and flaky", open),
      section("Other cases", rest), report_script());
}

}  // namespace hullwalk::farm

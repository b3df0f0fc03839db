// The values for assets/report.html.

#include <fmt/format.h>
#include <set>
#include "report/assets.hpp"
#include "report/html.hpp"
#include "report/picture.hpp"
#include "report/plain_text.hpp"
#include "report/report.hpp"
#include "report/trends.hpp"
#include "rules/grid/lattice.hpp"

namespace hullwalk::farm {
namespace {

/// For the address of a link to it.
std::string percent_encoded(const std::string& text) {
  std::string encoded;
  for (const char c : printable(text)) {
    const auto byte = static_cast<unsigned char>(c);
    encoded += std::isalnum(byte) != 0 || c == '-' || c == '_' || c == '.'
                   ? std::string(1, c)
                   : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

PageData row_of(const Entry& entry) {
  const Finding& finding = entry.finding;
  PageData row = PageFields{{"state", std::string(name_of(finding.state))},
                            {"signature", finding.signature},
                            {"link", percent_encoded(finding.signature)},
                            {"subject", finding.subject},
                            {"invariant", finding.invariant},
                            {"count", with_commas(finding.count)},
                            {"message", finding.message},
                            {"is_urgent", entry.is_urgent()},
                            {"wont_fix", finding.follow_up.wont_fix}};
  if (!finding.severity.empty()) row.set("severity", finding.severity);
  if (!finding.follow_up.owner.empty()) row.set("owner", finding.follow_up.owner);
  if (!entry.bisections.empty()) row.set("bisected", entry.bisections.back().conclusion);
  return row;
}

/// The values that the filter offers.
PageList choices_of(const Report& report, std::string Finding::*field) {
  std::set<std::string> values;
  for (const Entry& entry : report.entries) values.insert(entry.finding.*field);
  values.erase("");
  return {values.begin(), values.end()};
}

PageList facts_of(const Entry& entry) {
  PageList facts;
  const auto add = [&](const char* label, const std::string& value) {
    if (!value.empty()) facts.emplace_back(PageFields{{"label", label}, {"value", value}});
  };
  const Finding& finding = entry.finding;
  const std::string& ticket = finding.follow_up.ticket;
  add("Owner", finding.follow_up.owner);
  add("Ticket", ticket);
  // Any other scheme could run a script.
  if (ticket.starts_with("https://") || ticket.starts_with("http://"))
    facts.back().set("is_link", true);
  add("Note", finding.follow_up.note);
  add("Subject", finding.subject);
  add("Invariant", finding.invariant);
  add("Cause", finding.cause);
  if (finding.count > 0) add("Seen", counted(finding.count, "time"));
  if (finding.first_seen) add("First", sighting_text(*finding.first_seen));
  if (finding.last_seen) add("Last", sighting_text(*finding.last_seen));
  add("Known", finding.known);
  for (const BisectionRecord& record : entry.bisections) add("Bisected", record.text());
  return facts;
}

/// The failing answer in a few words.
std::string wrong_answer_of(const Panel& panel, const std::string& invariant) {
  if (panel.queries.empty() || !panel.queries.back().query) return {};
  const DrawnQuery& drawn = panel.queries.back();
  if (!drawn.is_answered)
    return "The answer that failed is not on record, and this build does not give it.";
  const Polyline& points = drawn.answer.points();
  // Where the length is what is wrong, the message gives it with all the digits that it takes.
  if (points.empty() || invariant != invariant::kPathValid)
    return drawn.answer.is_breakdown() ? ""
                                       : fmt::format("It answered {}.", drawn.answer.keyword());
  return fmt::format("It answered {}, with a path of length {:.7g}.", drawn.answer.keyword(),
                     length_under(panel.traits, points));
}

PageData card_of(const Entry& entry, const Panel& panel) {
  PageData card = row_of(entry);
  card.set("wrong",
           entry.finding.severity.empty() ? wrong_answer_of(panel, entry.finding.invariant) : "");
  if (!panel.right.text.empty()) card.set("right", panel.right.text);
  if (entry.finding.needs_a_look()) card.set("acknowledge", entry.acknowledging_command);
  card.set("facts", facts_of(entry));
  card.set("command", entry.command);
  if (!entry.case_text.empty()) card.set("case", entry.case_text);
  if (!entry.log.empty()) card.set("log", entry.log);
  if (!panel.queries.empty()) {
    card.set("picture", to_inline_svg(panel));
    card.set("has_spot", panel.queries.front().spot.has_value());
  }
  return card;
}

PageList tiles_of(const Report& report) {
  PageList tiles;
  for (const State state :
       {State::fresh, State::regressed, State::flaky, State::known, State::fixed}) {
    const std::string name(name_of(state));
    tiles.emplace_back(PageFields{{"style", report.count(state) > 0 ? name : "none"},
                                  {"count", with_commas(report.count(state))},
                                  {"label", name}});
  }
  tiles.emplace_back(PageFields{{"count", with_commas(report.paths())},
                                {"label", "paths in " + counted(report.runs.size(), "run")}});
  return tiles;
}

PageList checks_of(const Report& report) {
  std::map<std::string, std::vector<CheckSummary>> by_subject;
  for (const CheckSummary& check : report.checks) by_subject[check.subject].push_back(check);
  PageList subjects;
  for (const auto& [subject, checks] : by_subject) {
    PageList rows;
    std::size_t used = 0;
    for (const CheckSummary& check : checks) {
      used += check.judged > 0 ? 1 : 0;
      const char* style = check.is_promised ? "missed" : "idle";
      rows.emplace_back(PageFields{{"invariant", check.invariant},
                                   {"judged", with_commas(check.judged)},
                                   {"skipped", with_commas(check.skipped)},
                                   {"why", check.why_skipped()},
                                   {"style", check.judged > 0 ? "" : style}});
    }
    std::string summary =
        counted(used, "invariant") + " of " + std::to_string(checks.size()) + " judged its answers";
    if (report.sweeps.contains(subject)) summary += "; " + report.sweeps.at(subject);
    subjects.emplace_back(PageFields{{"subject", subject}, {"summary", summary}, {"rows", rows}});
  }
  return subjects;
}

PageData matrix_of(const Report& report) {
  const std::vector<std::vector<std::string>> rows = matrix_table(report.cells);
  const std::vector<std::string> notes = matrix_notes(report.cells);
  PageList cells;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    cells.emplace_back(PageFields{{"build", report.cells[i - 1].build},
                                  {"name", rows[i][0]},
                                  {"status", rows[i][1]},
                                  {"hashes", PageList(rows[i].begin() + 2, rows[i].end())}});
  }
  return PageFields{{"run", sighting_text(report.matrix_run)},
                    {"headings", PageList(rows.front().begin(), rows.front().end())},
                    {"cells", cells},
                    {"notes", PageList(notes.begin(), notes.end())}};
}

}  // namespace

std::string to_html(const Report& report) {
  PageList urgent;
  PageList known;
  PageList others;
  for (const Entry& entry : report.entries) {
    if (entry.panel) {
      (entry.is_urgent() ? urgent : known).push_back(card_of(entry, *entry.panel));
    } else {
      others.push_back(row_of(entry));
    }
  }
  const std::vector<std::string> gaps = report.gaps();
  PageData page = PageFields{
      {"new_count", std::to_string(report.count(State::fresh) + report.count(State::regressed))},
      {"latest_run",
       report.runs.empty() ? "No runs yet" : "Latest run: " + sighting_text(report.runs.back())},
      {"tiles", tiles_of(report)},
      {"subjects", choices_of(report, &Finding::subject)},
      {"invariants", choices_of(report, &Finding::invariant)},
      {"urgent", urgent},
      {"gaps", PageList(gaps.begin(), gaps.end())},
      {"has_checks", !report.checks.empty()},
      {"checks", checks_of(report)},
      {"charts", trend_charts(report.runs)},
      {"has_known", !known.empty()},
      {"known", known},
      {"has_others", !others.empty()},
      {"others", others},
      {"card", kainjow::mustache::partial([] { return asset("card.html"); })},
      {"styles", asset("drawing.css") + asset("report.css")},
      {"script", asset("picture.js") + asset("report.js")}};
  if (!report.cells.empty()) page.set("matrix", matrix_of(report));
  return render_page("report.html", page);
}

}  // namespace hullwalk::farm

#include "subjects/answer.hpp"

#include <algorithm>
#include <cmath>

#include "scene/named.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

Polyline read_points(Words& words) {
  Polyline points;
  do {
    points.push_back({words.coordinate("an x"), words.coordinate("a y")});
  } while (!words.at_end() && !words.failed());
  return points;
}

void append_line(std::string& text, std::string_view keyword, const Polyline& points) {
  text += keyword;
  for (const Vec point : points) {
    append_exact_decimal(text += ' ', point.x);
    append_exact_decimal(text += ' ', point.y);
  }
  text += '\n';
}

constexpr std::array<std::string_view, 7> kUnitStates{
    "moving", "waiting", "slipping", "arrived", "unreachable", "hemmed-in", "no-room"};

std::uint32_t read_small_count(Words& words, std::string_view what) {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(words.count(what), kMostTicks));
}

UnitReport read_report(Words& words) {
  const auto read_place = [&] {
    return std::array{static_cast<std::int32_t>(words.coordinate("an x")),
                      static_cast<std::int32_t>(words.coordinate("a y"))};
  };
  UnitReport report{read_small_count(words, "the tick"), read_small_count(words, "the unit")};
  const auto state = named<UnitReport::State>(kUnitStates, words.next());
  if (!state) words.complain("not a unit's state");
  report.state = state.value_or(report.state);
  report.at = read_place();
  if (report.state == UnitReport::State::arrived) report.spot = read_place();
  return report;
}

void append_report(std::string& text, const UnitReport& report) {
  text += "unit " + std::to_string(report.tick) + ' ' + std::to_string(report.unit) + ' ';
  const bool has_spot = report.state == UnitReport::State::arrived;
  append_line(text, kUnitStates[static_cast<std::size_t>(report.state)],
              has_spot ? Polyline{report.place(), report.goal_spot()} : Polyline{report.place()});
}

void read_reply(std::string_view keyword, Words& words, Answer& answer) {
  if (keyword == name_of(Reply::ticked)) {
    answer.reply = Reply::ticked;
    answer.ticks = read_small_count(words, "the ticks");
    answer.hash = words.count("the hash");
    return;
  }
  for (const Reply reply : {Reply::reached, Reply::nearest, Reply::out_of_area}) {
    if (keyword != name_of(reply)) continue;
    answer.reply = reply;
    answer.points = read_points(words);
    return;
  }
  for (const Reply reply : {Reply::blocked, Reply::none, Reply::out_of_work, Reply::error}) {
    if (keyword != name_of(reply)) continue;
    answer.reply = reply;
    if (reply == Reply::error) answer.text = words.take_rest();
    return;
  }
  words.complain("not an answer");
}

}  // namespace

double Answer::length() const {
  double sum = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec leg = points[i] - points[i - 1];
    sum += std::hypot(in_cells(leg.x), in_cells(leg.y));
  }
  return sum;
}

bool read_answer_line(std::string_view line, Answer& answer) {
  Words words(line);
  const std::string_view keyword = words.next();
  bool whole = false;
  if (keyword == "hull") {
    answer.hulls.push_back(read_points(words));
  } else if (keyword == "unit") {
    answer.reports.push_back(read_report(words));
  } else if (keyword == "transport") {
    answer.transport = read_points(words);
  } else if (keyword == "work") {
    answer.work = words.count("the work");
  } else if (!keyword.empty()) {
    read_reply(keyword, words, answer);
    whole = true;
  }
  words.expect_end();
  if (!words.failed()) return whole;
  answer = {.reply = Reply::garbage, .text = words.problem() + ": " + in_quotes(line)};
  return true;
}

std::string format_answer(const Answer& answer) {
  std::string text;
  for (const Polyline& hull : answer.hulls) append_line(text, "hull", hull);
  if (!answer.transport.empty()) append_line(text, "transport", answer.transport);
  if (answer.work) text += "work " + std::to_string(*answer.work) + '\n';
  for (const UnitReport& report : answer.reports) append_report(text, report);
  if (answer.reply == Reply::ticked)
    return text + "ticked " + std::to_string(answer.ticks) + ' ' + std::to_string(answer.hash) +
           '\n';
  if (answer.reply == Reply::error) return text + "error " + answer.text + '\n';
  append_line(text, name_of(answer.reply), answer.points);
  return text;
}

}  // namespace hullwalk::farm

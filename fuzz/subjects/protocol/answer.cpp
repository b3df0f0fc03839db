#include "subjects/protocol/answer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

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

void read_broken_check(Words& words, std::vector<BrokenCheck>& checks) {
  constexpr std::size_t kLongestId = 64;
  // Each becomes a case, so an id that holds a changing number must not flood the suite.
  constexpr std::size_t kMostOfAnAnswer = 8;
  BrokenCheck check{lower_case(words.next()), std::string(words.take_rest())};
  if (check.id.empty() || check.id.size() > kLongestId ||
      check.id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._-") != std::string::npos)
    words.complain("the id of a broken check must be up to 64 letters and digits with . _ or -");
  const auto is_same = [&](const BrokenCheck& other) { return other.id == check.id; };
  if (checks.size() < kMostOfAnAnswer && std::none_of(checks.begin(), checks.end(), is_same))
    checks.push_back(std::move(check));
}

std::string_view word_for(Breakdown::Kind kind) {
  constexpr std::array<std::string_view, 3> kNames{"crash", "hang", "garbage"};
  return kNames[static_cast<std::size_t>(kind)];
}

void append_reply(std::string& text, const Reply& reply) {
  match(
      reply, [&](const PathReply& path) { append_line(text, name_of(path.status), path.points); },
      [&](const TickReply& ticked) {
        text += format_reports(ticked.reports);
        text += "ticked " + std::to_string(ticked.ticks) + ' ' + std::to_string(ticked.hash) + '\n';
      },
      [&](const ErrorReply& error) {
        text += (error.is_limit ? "limit " : "error ") + error.text + '\n';
      },
      [&](const Breakdown& breakdown) { append_line(text, word_for(breakdown.kind), {}); });
}

}  // namespace

double length_of(const Polyline& path) {
  double sum = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Vec leg = path[i] - path[i - 1];
    sum += std::hypot(in_cells(leg.x), in_cells(leg.y));
  }
  return sum;
}

std::string_view Answer::keyword() const {
  using namespace std::string_view_literals;
  return match(
      reply, [](const PathReply& path) { return name_of(path.status); },
      [](const TickReply&) { return "ticked"sv; }, [](const ErrorReply&) { return "error"sv; },
      [](const Breakdown& breakdown) { return word_for(breakdown.kind); });
}

const Polyline& Answer::points() const {
  static const Polyline no_points;
  return as<PathReply>() != nullptr ? as<PathReply>()->points : no_points;
}

Reply AnswerReader::read_reply(std::string_view keyword, Words& words) {
  if (keyword == "ticked")
    return TickReply{read_small_count(words, "the ticks"), words.count("the hash"),
                     std::move(reports_)};
  if (keyword == "error" || keyword == "limit")
    return ErrorReply{std::string(words.take_rest()), keyword == "limit"};
  using enum PathStatus;
  for (const PathStatus status : {reached, nearest, out_of_area}) {
    if (keyword == name_of(status))
      return PathReply{status, read_points(words), std::move(transport_)};
  }
  for (const PathStatus status : {blocked, none, out_of_work}) {
    if (keyword == name_of(status)) return PathReply{status, {}, std::move(transport_)};
  }
  words.complain("not an answer");
  return {};
}

std::optional<Answer> AnswerReader::read(std::string_view line) {
  Words words(line);
  const std::string_view keyword = words.next();
  bool is_whole = false;
  if (keyword == "hull") {
    answer_.hulls.push_back(read_points(words));
  } else if (keyword == "unit") {
    reports_.push_back(read_report(words));
  } else if (keyword == "transport") {
    transport_ = read_points(words);
  } else if (keyword == "work") {
    answer_.work = words.count("the work");
  } else if (keyword == "broken") {
    read_broken_check(words, answer_.broken_checks);
  } else if (!keyword.empty()) {
    answer_.reply = read_reply(keyword, words);
    is_whole = true;
  }
  words.expect_end();
  if (words.failed())
    answer_ = {Breakdown{Breakdown::Kind::garbage, words.problem() + ": " + in_quotes(line)}};
  if (!is_whole && !words.failed()) return std::nullopt;
  return std::exchange(*this, {}).answer_;
}

std::string format_answer(const Answer& answer) {
  std::string text;
  for (const Polyline& hull : answer.hulls) append_line(text, "hull", hull);
  if (const auto* path = answer.as<PathReply>(); path != nullptr && !path->transport.empty())
    append_line(text, "transport", path->transport);
  if (answer.work) text += "work " + std::to_string(*answer.work) + '\n';
  for (const auto& [id, remark] : answer.broken_checks)
    text.append("broken ").append(id).append(" ").append(remark) += '\n';
  append_reply(text, answer.reply);
  return text;
}

std::string format_reports(std::span<const UnitReport> reports) {
  std::string text;
  for (const UnitReport& report : reports) append_report(text, report);
  return text;
}

}  // namespace hullwalk::farm

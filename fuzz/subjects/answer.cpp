#include "subjects/answer.hpp"

#include <cmath>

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

void read_reply(std::string_view keyword, Words& words, Answer& answer) {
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
  if (answer.reply == Reply::error) return text + "error " + answer.text + '\n';
  append_line(text, name_of(answer.reply), answer.points);
  return text;
}

}  // namespace hullwalk::farm

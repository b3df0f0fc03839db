#include "subjects/process/process_subject.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "scene/scene_text.hpp"

namespace hullwalk::farm {
namespace {

using Event = ChildProcess::Event;

// A subject that stalls more often than this has a fault, even if no scene shows it twice.
constexpr int kMostPausesForgiven = 3;
constexpr std::size_t kReportsPerChunk = std::size_t{1} << 19U;
// For a caller that needs a whole answer at once. They take about 600 MB.
constexpr std::size_t kMostReportsHeld = 20'000'000;
// Of a path's answer, or of one tick's reports.
constexpr std::size_t kLongestAnswer = std::size_t{128} << 20U;
// Time for a dying process to finish its report.
constexpr Seconds kLastWords{2};
// An interpreter may take longer to start than a short timeout allows an answer.
constexpr Seconds kLeastTimeToGreet{5};

/// Without what follows the last query, since a crash on that would be blamed on the next scene.
std::string wire_text(const Scene& scene) {
  if (is_query(scene.statements.back())) return to_wire(scene);
  Scene asked = scene;
  while (!is_query(asked.statements.back())) asked.statements.pop_back();
  return to_wire(asked);
}

bool is_timeout(const Answer& answer) {
  return answer.is_breakdown() && answer.as<Breakdown>()->kind == Breakdown::Kind::hang;
}

}  // namespace

std::vector<std::string> subject_variables() {
  // NOLINTBEGIN(concurrency-mt-unsafe): nothing sets the environment.
  const std::filesystem::path languages = sibling_program("languages");
  std::vector<std::string> variables{"HULLWALK_LANGUAGES=" + languages.string()};
  for (const char* name : {"PYTHONPATH", "NODE_PATH"}) {
    const char* given = std::getenv(name);
    variables.push_back(fmt::format("{}={}{}", name,
                                    given != nullptr && *given != 0 ? std::string(given) + ":" : "",
                                    languages.string()));
  }
  if (std::getenv("RUST_BACKTRACE") == nullptr) variables.emplace_back("RUST_BACKTRACE=1");
  // NOLINTEND(concurrency-mt-unsafe)
  return variables;
}

ProcessSubject::ProcessSubject(std::vector<std::string> arguments, std::string label,
                               ProcessLimits limits, std::string more_traits,
                               std::filesystem::path folder)
    : arguments_(std::move(arguments)),
      label_(std::move(label)),
      limits_(limits),
      more_traits_(std::move(more_traits)),
      folder_(std::move(folder)),
      greeting_(start()) {
  if (!greeting_.problem.empty()) {
    throw InputError(fmt::format("the subject `{}` did not start: {}", label_, greeting_.problem));
  }
}

Greeting ProcessSubject::start() {
  const Seconds patience = std::max(limits_.timeout, kLeastTimeToGreet);
  for (int starts = 1;; ++starts) {
    child_ = std::make_unique<ChildProcess>(ChildProcess::Options{
        arguments_, limits_.memory_mb, limits_.outlives_stop, subject_variables(), folder_});
    std::string line;
    Timeout timeout = child_->own_time(patience);
    const Event event = child_->next_line(line, timeout);
    if (event == Event::line) return parse_greeting(line, more_traits_);
    const Breakdown end = break_down(*child_, event, limits_);
    if (starts < kMostStarts && child_->may_have_failed_to_map_memory()) continue;
    if (event == Event::timed_out) {
      return {.problem = fmt::format("no 'subject NAME' line came in {} s; is its output flushed?",
                                     patience.count())};
    }
    const std::string log =
        end.log.substr(end.log.size() - std::min<std::size_t>(end.log.size(), 2000));
    return {.problem =
                end.text + " before any 'subject NAME' line" + (log.empty() ? "" : "\n" + log)};
  }
}

void ProcessSubject::play(const Scene& scene, const AnswerHandler& handle, const ReportSink& sink) {
  if (scene.query_count() == 0) return;
  Delivered delivered;
  const bool may_forgive = limits_.confirms_hangs && !has_hung_ && timeouts_ < kMostPausesForgiven;
  if (try_scene(scene, handle, sink, delivered, !may_forgive)) return;
  ++timeouts_;
  try_scene(scene, handle, sink, delivered, true);
  if (has_hung_) return;
  fmt::print(stderr, "note: {} was silent for {:g} s once, and answered in a fresh process\n",
             name(), limits_.timeout.count());
}

std::string ProcessSubject::restart_if_out_of_step() {
  if (child_ && !child_->has_unread_output() && !child_->has_ended()) return {};
  const Greeting again = start();
  if (!again.problem.empty()) child_.reset();
  return again.problem;
}

bool ProcessSubject::try_scene(const Scene& scene, const AnswerHandler& handle,
                               const ReportSink& sink, Delivered& delivered, bool is_last_try) {
  if (const std::string problem = restart_if_out_of_step(); !problem.empty()) {
    handle({Breakdown{Breakdown::Kind::crash, "did not start again", problem}});
    return true;
  }
  // Held here until the scene is over, so that a process left in mid-scene is never used again.
  struct Guard {
    std::unique_ptr<ChildProcess>& child;
    bool is_in_step = false;
    ~Guard() {
      if (!is_in_step) child.reset();
    }
  } guard{child_};

  std::size_t index = 0;
  const auto is_delivered = [&](const UnitReport& report) {
    return report.tick <= delivered.ticks;
  };
  const ReportSink pass_on = [&](std::span<const UnitReport> reports) {
    const auto first = std::find_if_not(reports.begin(), reports.end(), is_delivered);
    if (index < delivered.answers || first == reports.end()) return;
    sink({first, reports.end()});
    delivered.ticks = reports.back().tick;
  };
  const ReportSink no_sink;
  child_->send(wire_text(scene));
  for (const std::size_t queries = scene.query_count(); index < queries; ++index) {
    Answer answer = read_answer(sink ? pass_on : no_sink);
    if (is_timeout(answer) && !is_last_try) return false;
    has_hung_ |= is_timeout(answer);
    const bool is_last = index + 1 == queries;
    if (is_last && !answer.is_breakdown() && has_more_to_say())
      answer = {Breakdown{Breakdown::Kind::garbage, "more answers than paths"}};
    const bool broke_down = answer.is_breakdown();
    if (index < delivered.answers && !broke_down) continue;
    if (auto* ticked = std::get_if<TickReply>(&answer.reply);
        ticked != nullptr && delivered.ticks > 0)
      std::erase_if(ticked->reports, is_delivered);
    delivered = {index + 1};
    guard.is_in_step = is_last && !broke_down && !limits_.one_scene_each;
    if (!handle(std::move(answer)) || broke_down) break;
  }
  return true;
}

bool ProcessSubject::has_more_to_say() {
  if (!limits_.one_scene_each) return child_->has_unread_output();
  constexpr Seconds kTimeToLeave{0.2};
  if (child_->has_unread_output()) return true;
  child_->close_input();
  // It may say goodbye once its input has ended, so only a line that is an answer counts.
  AnswerReader reader;
  const auto deadline = from_now(kTimeToLeave);
  for (std::string line; child_->next_line(line, kTimeToLeave) == Event::line;) {
    if (const std::optional<Answer> spare = reader.read(line)) return !spare->is_breakdown();
    if (Clock::now() > deadline) break;
  }
  return false;
}

Answer ProcessSubject::read_answer(const ReportSink& sink) {
  AnswerReader reader;
  std::vector<UnitReport>& reports = reader.reports();
  std::string line;
  std::size_t bytes = 0;
  std::uint32_t tick = 0;
  Timeout timeout = child_->own_time(limits_.timeout);
  while (true) {
    const Event event = child_->next_line(line, timeout);
    if (event != Event::line) return {break_down(*child_, event, limits_)};
    if (std::optional<Answer> answer = reader.read(line)) return std::move(*answer);
    // Its first line is progress, and so is each later tick. Other lines must not stall the farm
    // for ever.
    const bool is_next_tick = !reports.empty() && reports.back().tick > tick;
    if (bytes == 0 || is_next_tick) {
      timeout.restart();
      bytes = 0;
    }
    if (is_next_tick) tick = reports.back().tick;
    if (is_next_tick && sink && reports.size() > kReportsPerChunk) {
      sink(std::span(reports).first(reports.size() - 1));
      reports.erase(reports.begin(), reports.end() - 1);
      timeout.restart();
    }
    if (reports.size() > kMostReportsHeld) {
      throw InputError(
          "this command holds at most 20,000,000 moves of one `tick` or `settle`; split it into "
          "several");
    }
    bytes += line.size() + 16;
    if (bytes > kLongestAnswer) return {break_down(*child_, Event::flooded, limits_)};
    if (timeout.left() < Seconds::zero()) return {break_down(*child_, Event::timed_out, limits_)};
  }
}

Breakdown break_down(ChildProcess& child, Event event, const ProcessLimits& limits) {
  const std::string ending = child.finish(event == Event::ended ? kLastWords : Seconds::zero());
  Breakdown breakdown{Breakdown::Kind::crash, ending, child.log()};
  if (event == Event::timed_out) {
    breakdown.kind = Breakdown::Kind::hang;
    breakdown.text = fmt::format("no answer came in {:g} s", limits.timeout.count());
  } else if (event == Event::flooded) {
    breakdown.kind = Breakdown::Kind::garbage;
    breakdown.text = "endless output";
  } else if (event == Event::out_of_memory) {
    breakdown.text = "out of memory";
  }
  return breakdown;
}

}  // namespace hullwalk::farm

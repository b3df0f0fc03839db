#include "cli/steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/errors.hpp"
#include "cli/options.hpp"
#include "cli/terminal.hpp"
#include "platform/interrupt.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {

bool Steps::run(const std::string& name, const std::function<int()>& work) {
  say("\n== " + name);
  Done step{name};
  try {
    const auto names_it = [&](const std::string& word) {
      return lower_case(word) == lower_case(name);
    };
    if (std::any_of(skipped_.begin(), skipped_.end(), names_it))
      throw NotSetUp("it is switched off");
    if (stop_requested() && name != "Report") throw Interrupted();
    step.exit_code = std::min(work(), kExitBadInput);
  } catch (const NotSetUp& error) {
    step = {name, kExitNothingNew, true, error.what()};
  } catch (const std::exception& error) {
    step = {name, kExitBadInput, false, error.what()};
  }
  if (!step.reason.empty())
    (step.was_skipped ? say : warn)((step.was_skipped ? "Skipped: " : "") + step.reason);
  done_.push_back(step);
  return step.exit_code != kExitBadInput;
}

int Steps::exit_code() const {
  int highest = kExitNothingNew;
  for (const Done& step : done_) highest = std::max(highest, step.exit_code);
  return highest;
}

void Steps::print(const std::string& heading) const {
  constexpr std::array<std::string_view, 3> kWords{"ok", "a new failure", "BROKEN"};
  say("\n== " + heading);
  for (const Done& step : done_) {
    const std::string reason = step.reason.substr(0, step.reason.find('\n'));
    say(fmt::format(
        "{}: {}{}", step.name,
        step.was_skipped ? "skipped" : kWords.at(static_cast<std::size_t>(step.exit_code)),
        reason.empty() ? "" : " (" + reason + ")"));
  }
}

Json Steps::json() const {
  constexpr std::array<std::string_view, 3> kResults{"passed", "failed", "broken"};
  Json steps = Json::array();
  for (const Done& step : done_) {
    steps.push_back(
        {{"name", lower_case(step.name)},
         {"status",
          step.was_skipped ? "skipped" : kResults.at(static_cast<std::size_t>(step.exit_code))},
         {"reason", step.reason}});
  }
  return steps;
}

std::vector<std::string> joined(std::vector<std::string> first,
                                const std::vector<std::string>& others) {
  first.insert(first.end(), others.begin(), others.end());
  return first;
}

}  // namespace hullwalk::farm

#include "campaign/crash_groups.hpp"

#include <algorithm>
#include <tuple>

#include "invariants/subject/stack_frame.hpp"
#include "triage/byte_minimizer.hpp"
#include "triage/grouping/signature.hpp"

namespace hullwalk::farm {
namespace {

// Enough to show where a hang is. Only the first of a group waits for the whole timeout.
constexpr Seconds kGlanceAtAHang{1};
constexpr int kRepeatsOfACrash = 3;

Seconds hasty_timeout(const PlainTarget& target) {
  return std::min(target.limits.timeout, kGlanceAtAHang);
}

bool is_very_same(const Crash& a, const Crash& b) {
  return a.is_timeout() ? may_be_one_fault(a, b) : a.cause() == b.cause() && a.site == b.site;
}

Reproducer reproducer_of(const PlainTarget& target, const std::string& bytes,
                         const CrashReport& report) {
  return {.subject = target.name,
          .arguments = target.arguments,
          .failing = {{}, report.crash.as_failure(report.text)},
          .original = bytes,
          .raw_input = bytes};
}

Reproducer minimized(const PlainTarget& target, const std::string& bytes, const CrashReport& found,
                     Clock::time_point deadline) {
  Reproducer reproducer = reproducer_of(target, bytes, found);
  const Seconds timeout = found.crash.is_timeout()
                              ? hasty_timeout(target)
                              : std::min(target.limits.timeout, 3 * kGlanceAtAHang);
  const auto fails_within = [&](const std::string& input, Seconds limit) {
    const std::optional<CrashReport> again = target.run(input, limit);
    const bool is_same = again && is_very_same(again->crash, found.crash);
    if (is_same) reproducer.failing.failure.log = again->text;
    return is_same;
  };
  std::string small = bytes;
  reproducer.is_minimal = minimize_bytes(
      small, [&](const std::string& input) { return fails_within(input, timeout); }, deadline);
  try {
    // An input that is merely slow would pass for a hang under the short timeout.
    if (found.crash.is_timeout() && small != bytes && !fails_within(small, target.limits.timeout))
      small = bytes;
    for (int i = 0; i < kRepeatsOfACrash && !found.crash.is_timeout(); ++i)
      reproducer.is_flaky = reproducer.is_flaky || !fails_within(small, target.limits.timeout);
  } catch (const Interrupted&) {
    // It is filed as it is.
  }
  reproducer.raw_input = small;
  return reproducer;
}

}  // namespace

CrashGroups::CrashGroups(FindingCollector& collector, std::vector<PlainTarget> targets)
    : collector_(collector), targets_(std::move(targets)) {}

void CrashGroups::load() {
  if (std::exchange(is_loaded_, true)) return;
  collector_.with_store([&](const Store& store) {
    for (const Finding& one : store.cases()) {
      if (one.severity.empty()) continue;
      Crash crash = Crash::from_cause(one.witness);
      crash.site = after(one.message, ", at ");
      groups_.push_back({one.signature, one.subject, crash, CaseFile::load(one.file).raw_input,
                         one.lacks_input, one.state == State::flaky, one.state == State::fixed});
    }
  });
}

void CrashGroups::replay_inputs() {
  for (Group& group : groups_) {
    const auto target = std::find_if(targets_.begin(), targets_.end(), [&](const PlainTarget& one) {
      return one.name == group.subject;
    });
    if (group.still_crashes || !group.input || target == targets_.end()) continue;
    const std::optional<CrashReport> today = target->run(
        *group.input, group.crash.is_timeout() ? hasty_timeout(*target) : target->limits.timeout);
    group.still_crashes = today.has_value();
    if (today) group.crash = today->crash;
  }
}

CrashGroups::Group* CrashGroups::group_of(const Crash& crash,
                                          const std::function<bool(const Group&)>& admits) {
  const auto fit = [&](const Group& group) {
    return std::tuple(group.crash.site == crash.site, group.crash.kind == crash.kind,
                      !group.is_fixed, !group.lacks_input);
  };
  Group* best = nullptr;
  for (Group& group : groups_) {
    if (admits(group) && may_be_one_fault(group.crash, crash) &&
        (best == nullptr || fit(group) > fit(*best)))
      best = &group;
  }
  return best;
}

CrashGroups::Group* CrashGroups::living_group_of(const PlainTarget& target, const Crash& crash) {
  load();
  replay_inputs();
  // A case that has stopped failing would not guard against this input, which gets one of its own.
  return group_of(crash, [&](const Group& group) {
    const bool is_elsewhere =
        !crash.site.empty() && !group.crash.site.empty() && crash.site != group.crash.site;
    const bool is_alive =
        group.still_crashes == true ? !is_elsewhere : group.is_flaky && group.input;
    return is_alive && (group.subject == target.name || !crash.is_anonymous());
  });
}

std::string CrashGroups::add(Reproducer reproducer, const Crash& crash) {
  reproducer.cause = crash.cause();
  const std::string plain_name = signature_of(reproducer);
  const auto is_namesake = [&](const Group& group) {
    return group.signature == plain_name ||
           (group.subject == reproducer.subject && group.crash.cause() == reproducer.cause);
  };
  if (std::any_of(groups_.begin(), groups_.end(), is_namesake))
    reproducer.cause += (crash.frames.empty() ? "@@" : "@") +
                        digest(reproducer.raw_input.value_or(crash.site)).substr(0, 8);
  std::string signature = collector_.file(reproducer);
  groups_.push_back({signature, reproducer.subject, crash, reproducer.raw_input,
                     !reproducer.raw_input, reproducer.is_flaky, false,
                     reproducer.raw_input.has_value()});
  return signature;
}

std::string CrashGroups::file_input(const PlainTarget& target, const std::string& bytes,
                                    std::uint64_t count) {
  std::optional<CrashReport> seen = target.run(bytes, hasty_timeout(target));
  if (!seen) return {};
  if (seen->crash.is_timeout()) {
    std::unique_lock lock(mutex_);
    const Group* hang = seen->crash.is_anonymous() ? nullptr : living_group_of(target, seen->crash);
    if (hang != nullptr) return collector_.count_toward(hang->signature, count);
    lock.unlock();
    seen = target.run(bytes, target.limits.timeout);
    if (!seen) return {};
  }
  const Crash& crash = seen->crash;
  const std::lock_guard lock(mutex_);
  if (const Group* group = living_group_of(target, crash))
    return collector_.count_toward(group->signature, count);

  Reproducer reproducer = minimized(target, bytes, *seen, collector_.minimizing_deadline());
  Group* waiting = group_of(crash, [&](const Group& group) {
    return group.lacks_input && (!crash.is_anonymous() || group.crash.site == crash.site);
  });
  if (waiting == nullptr) return add(std::move(reproducer), crash);
  reproducer.cause = crash.cause();
  collector_.replace(waiting->signature, reproducer);
  *waiting = {waiting->signature,  target.name, crash, reproducer.raw_input, false,
              reproducer.is_flaky, false,       true};
  return collector_.count_toward(waiting->signature, count);
}

std::string CrashGroups::file_unrepeated(const PlainTarget& target, const std::string& bytes,
                                         const CrashReport& report) {
  const std::lock_guard lock(mutex_);
  if (const Group* group = living_group_of(target, report.crash))
    return collector_.count_toward(group->signature, 1);
  Reproducer reproducer = reproducer_of(target, bytes, report);
  reproducer.is_flaky = true;
  return add(std::move(reproducer), report.crash);
}

std::string CrashGroups::file_report(const CrashReport& report) {
  constexpr std::size_t kLongestTrace = 6000;
  const Crash& crash = report.crash;
  const std::lock_guard lock(mutex_);
  load();
  replay_inputs();
  const Group* group = group_of(crash, [&](const Group& one) {
    return !crash.is_anonymous() || (one.crash.site == crash.site && !one.crash.frames.empty());
  });
  if (group != nullptr) return collector_.count_toward(group->signature, 1);
  return add({.subject = "trace",
              .failing = {{}, crash.as_failure(report.text)},
              .trace = report.text.substr(0, kLongestTrace)},
             crash);
}

}  // namespace hullwalk::farm

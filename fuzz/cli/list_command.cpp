#include <fmt/format.h>

#include <algorithm>

#include "cli/command_line.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"

namespace hullwalk::farm {
namespace {

struct ListOptions {
  std::vector<std::string> states;
  std::string subject;
  std::string invariant;
  std::string owner;
  bool needs_a_look = false;
};

bool is_wanted(const Finding& finding, const ListOptions& options) {
  const std::vector<std::string>& states = options.states;
  return (states.empty() ||
          std::find(states.begin(), states.end(), name_of(finding.state)) != states.end()) &&
         (options.subject.empty() || finding.subject == options.subject) &&
         finding.invariant.starts_with(options.invariant) &&
         (options.owner.empty() || finding.follow_up.owner == options.owner) &&
         (!options.needs_a_look || finding.needs_a_look());
}

int list_command(const CommonOptions& common, const ListOptions& options) {
  const Store store(common.home(), Store::Access::read);
  warn_of_unreadable_cases(store);
  std::vector<Finding> findings = store.findings();
  std::erase_if(findings, [&](const Finding& finding) { return !is_wanted(finding, options); });
  if (common.json) {
    Json rows = Json::array();
    for (const Finding& finding : findings) rows.push_back(json_of(finding));
    print_json({{"findings", rows}, {"unreadable", store.unreadable()}});
    return kExitNothingNew;
  }
  std::vector<std::vector<std::string>> rows{
      {"STATE", "SEEN", "OBSTACLES", "LAST SEEN", "SEVERITY", "FOLLOW-UP", "OWNER", "SIGNATURE"}};
  for (const Finding& finding : findings) {
    rows.push_back({std::string(name_of(finding.state)), with_commas(finding.count),
                    std::to_string(finding.obstacles),
                    finding.last_seen ? format_time(finding.last_seen->started) : "-",
                    finding.severity, follow_up_label(finding), finding.follow_up.owner,
                    finding.signature});
  }
  if (!findings.empty()) print_table(rows);
  for (const Finding& finding : findings) {
    if (const std::string remark = replay_remark(finding); !remark.empty())
      say(finding.signature + ": " + remark);
  }
  say(counted(findings.size(), "case") + " in " + shown(store.home().regressions()));
  return kExitNothingNew;
}

}  // namespace

void add_list_command(CommandLine& line) {
  const auto [sub, options] =
      line.add("list", "List the suite's cases, the most urgent first",
               "Example:\n  hullwalk list --state new --state regressed", list_command);
  add_repeatable(sub, "--state", options.states, "STATE",
                 "Only new, regressed, flaky, known or fixed")
      ->check(CLI::IsMember({"new", "regressed", "flaky", "known", "fixed"}).description(""));
  sub->add_option("--subject", options.subject, "Only those found in this subject")
      ->type_name("NAME");
  sub->add_option("--owner", options.owner, "Only those with this owner")->type_name("NAME");
  sub->add_flag("--needs-a-look", options.needs_a_look, "Only those that nobody has acknowledged");
  sub->add_option("--invariant", options.invariant, "Only this invariant, or an area such as hull")
      ->type_name("ID");
}

}  // namespace hullwalk::farm

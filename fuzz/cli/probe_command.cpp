#include <fmt/format.h>
#include "cli/command_line.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "probe/probe.hpp"

namespace hullwalk::farm {
namespace {

struct ProbeOptions {};

void print_probe_as_json(const std::string& subject, const std::vector<Evidence>& evidence) {
  Json traits = Json::array();
  Json rows = Json::array();
  for (const Evidence& one : evidence) {
    if (one.is_kept) traits.push_back(one.trait);
    rows.push_back({{"trait", one.trait}, {"kept", one.is_kept}, {"observation", one.observation}});
  }
  print_json({{"subject", subject}, {"traits", traits}, {"evidence", rows}});
}

void print_evidence(const std::string& heading, const std::vector<Evidence>& evidence,
                    bool is_kept) {
  std::vector<std::vector<std::string>> rows{{heading, "EVIDENCE"}};
  for (const Evidence& one : evidence) {
    if (one.is_kept == is_kept) rows.push_back({one.trait, one.observation});
  }
  if (rows.size() == 1) return;
  print_table(rows);
  say("");
}

int probe_command(const CommonOptions& common, const ProbeOptions& /*options*/) {
  common.exit_on_interrupt();
  const std::vector<SubjectSpec> subjects = common.subjects();
  if (subjects.size() != 1)
    throw InputError("probe takes one subject; name it with --command, --subject or --fuzzer");
  SubjectSpec spec = subjects.front();
  // It may well wait for ever on a statement that it does not know.
  spec.limits.confirms_hangs = false;
  const std::unique_ptr<Subject> subject = spec.start().subject;
  const std::vector<Evidence> evidence = probe_traits(*subject, ProbeReach::all_features);
  if (common.json) {
    print_probe_as_json(subject->name(), evidence);
    return kExitNothingNew;
  }
  print_evidence("KEPT", evidence, true);
  print_evidence("NOT KEPT", evidence, false);
  say(fmt::format("Its greeting can be:\n  subject {} {}", subject->name(), kept_traits(evidence)));
  return kExitNothingNew;
}

}  // namespace

void add_probe_command(CommandLine& line) {
  const auto [sub, options] =
      line.add("probe", "Work out a subject's traits from its answers",
               "It also sends statements that the subject has not asked for.\n\nExample:\n"
               "  hullwalk probe --command 'python3 my_pathfinder.py'",
               probe_command);
  line.add_subject_options(sub, "none");
}

}  // namespace hullwalk::farm

#include <fmt/format.h>

#include "campaign/reporting.hpp"
#include "cli/command_line.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "scene/files/moving_ai.hpp"
#include "triage/policy.hpp"

namespace hullwalk::farm {
namespace {

struct MarkOptions {
  std::vector<std::string> cases;
  bool takes_all = false;
  std::optional<std::string> owner;
  std::optional<std::string> ticket;
  std::optional<std::string> note;
  /// Above zero to set, and below zero to undo.
  int acknowledges = 0;
  int wont_fix = 0;
  bool is_fixed = false;
};

void require_markable(const Finding& finding, const MarkOptions& options) {
  if (options.wont_fix > 0 && !may_be_known(finding.subject, finding.invariant))
    throw InputError(finding.signature + " is a fault of the engine, which is never excused");
  if (options.is_fixed && !finding.lacks_input)
    throw InputError(finding.signature +
                     " has an input, so `hullwalk replay` tells whether it is fixed");
}

void mark(Store& store, const Finding& finding, const MarkOptions& options) {
  CaseFile file = CaseFile::load(finding.file);
  FollowUp& follow_up = file.follow_up;
  follow_up.owner = options.owner.value_or(follow_up.owner);
  follow_up.ticket = options.ticket.value_or(follow_up.ticket);
  follow_up.note = options.note.value_or(follow_up.note);
  if (options.wont_fix != 0) follow_up.wont_fix = options.wont_fix > 0;
  if (options.acknowledges != 0) {
    follow_up.is_unacknowledged = options.acknowledges < 0;
    follow_up.acknowledged = options.acknowledges > 0 ? milliseconds_now() : 0;
  }
  if (options.is_fixed && file.origin) {
    file.origin->state = Origin::State::fixed;
    const Run run = Run::begin("mark", store.home().root);
    store.save_run(run);
    store.save_sightings(run, {{finding.signature, {Outcome::passed}}});
  }
  // As it will be read back, without blank lines in a note.
  store.rewrite_case(finding.signature,
                     CaseFile::parse(TextLines(finding.file, file.text()), load_map));
}

int mark_command(const CommonOptions& common, const MarkOptions& options) {
  if (options.cases.empty() && !options.takes_all)
    throw InputError("mark needs a case, or --all; see --help");
  if (!options.owner && !options.ticket && !options.note && options.acknowledges == 0 &&
      options.wont_fix == 0 && !options.is_fixed)
    throw InputError("say what to mark, such as --ack or --owner NAME; see --help");
  if (!is_printable(options.owner.value_or("") + options.ticket.value_or("")))
    throw InputError("an owner and a ticket are one line of text each");
  Store store(common.home());
  std::vector<Finding> chosen = options.takes_all ? store.findings() : std::vector<Finding>();
  std::erase_if(chosen, [](const Finding& finding) { return !finding.needs_a_look(); });
  for (const std::string& name : options.cases) {
    const Finding named = store.find(name);
    chosen.push_back(named.same_as.empty() ? named : store.find(named.same_as));
  }
  for (const Finding& finding : chosen) require_markable(finding, options);
  Json marked = Json::array();
  for (const Finding& finding : chosen) {
    mark(store, finding, options);
    marked.push_back(json_of(store.find(finding.signature)));
    if (!common.json) say("Marked " + shown(finding.file));
  }
  write_report(store);
  if (common.json) print_json({{"findings", marked}});
  return kExitNothingNew;
}

}  // namespace

void add_mark_command(CommandLine& line) {
  const auto [sub, options] = line.add(
      "mark", "Acknowledge a finding, or give it an owner, a ticket or a note",
      "It is written into the case file. An empty text removes what was there.\n\nExample:\n  "
      "hullwalk mark CASE --ack --owner kim --ticket https://example.com/42",
      mark_command);
  sub->add_option("CASE", options.cases, "A signature, a part of one, or a case file")
      ->type_name("");
  sub->add_flag("--all", options.takes_all, "Every finding that needs a look");
  sub->add_flag("--ack,!--no-ack", options.acknowledges,
                "It no longer needs a look, until it regresses");
  sub->add_option("--owner", options.owner, "Who takes care of it")->type_name("NAME");
  sub->add_option("--ticket", options.ticket, "A link to it in your tracker")->type_name("URL");
  sub->add_option("--note", options.note, "Anything else")->type_name("TEXT");
  sub->add_flag("--wont-fix,!--no-wont-fix", options.wont_fix,
                "It is never red, bisected or notified again");
  sub->add_flag("--fixed", options.is_fixed,
                "For a crash with no input, which no replay can clear");
}

}  // namespace hullwalk::farm

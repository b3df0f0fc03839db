#include <fmt/format.h>

#include "campaign/cases.hpp"
#include "cli/command_line.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "report/picture.hpp"

namespace hullwalk::farm {
namespace {

struct ShowOptions {
  std::string name;
  std::string svg;
};

int show_command(const CommonOptions& common, const ShowOptions& options) {
  const Store store(common.home(), Store::Access::read);
  const Finding finding = store.find(options.name);
  const CaseFile file = CaseFile::load(finding.file);
  std::filesystem::path picture;
  if (!options.svg.empty()) {
    picture = std::filesystem::absolute(options.svg);
    write_atomically(picture, to_svg({finding_panel(store, finding.signature, file)}));
  } else if (store.may_write()) {
    picture = save_picture(store, finding.signature);
  }
  const std::string log = finding.lacks_input ? file.origin.value_or(Origin{}).trace
                                              : store.details(finding.signature).log;
  const std::string right = finding_panel(store, finding.signature, file).right.text;
  const std::string command = reproduction_command(store, finding, file);
  const std::vector<BisectionRecord> bisections = store.bisections(finding.signature);
  if (common.json) {
    Json json = json_of(finding);
    json["bisections"] = json_of(bisections);
    json.update({{"picture", picture.string()},
                 {"reproduce", command},
                 {"log", log},
                 {"right_answer", right},
                 {"text", file.text()}});
    print_json(json);
    return kExitNothingNew;
  }
  const auto field = [](std::string_view label, const std::string& value) {
    if (!value.empty()) say(fmt::format("{:<11}{}", label, value));
  };
  field("Signature", finding.signature);
  field("State", std::string(name_of(finding.state)) +
                     (finding.count == 0 ? "" : ", seen " + counted(finding.count, "time")));
  if (file.origin)
    field("Failure",
          fmt::format("{} fails {}: {}", finding.subject, finding.invariant, finding.message));
  field("Right", right);
  field("Severity", finding.severity);
  field("Follow-up", follow_up_label(finding));
  field("Owner", finding.follow_up.owner);
  field("Ticket", finding.follow_up.ticket);
  field("Note", finding.follow_up.note);
  field("Replay", replay_remark(finding));
  field("Cause", finding.cause);
  field("Same as", finding.same_as);
  field("Known", finding.known);
  if (finding.first_seen) field("First", sighting_text(*finding.first_seen));
  if (finding.last_seen) field("Last", sighting_text(*finding.last_seen));
  for (const BisectionRecord& one : bisections) field("Bisected", one.text());
  field("Case", shown(finding.file));
  field("Picture", picture.empty() ? "the home is read-only, so give --svg FILE" : shown(picture));
  field("Reproduce", command);
  if (!finding.lacks_input)
    say("\n" + (file.raw_input ? as_text_or_hex(*file.raw_input) : file.body));
  if (!log.empty()) say("Log:\n" + log);
  return kExitNothingNew;
}

}  // namespace

void add_show_command(CommandLine& line) {
  const auto [sub, options] =
      line.add("show", "Show one case: its failure, picture, log and how to run it",
               "Example:\n  hullwalk show legacy-path-valid-through-obstacle", show_command);
  sub->add_option("CASE", options.name, "A signature, a part of one, or a case file")
      ->type_name("")
      ->required();
  sub->add_option("--svg", options.svg, "Write the picture here")->type_name("OUT");
}

}  // namespace hullwalk::farm

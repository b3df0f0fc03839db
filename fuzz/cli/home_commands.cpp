// `report` and `merge`.

#include <fmt/core.h>

#include "campaign/reporting.hpp"
#include "cli/json.hpp"
#include "cli/options.hpp"
#include "cli/terminal.hpp"
#include "store/merge.hpp"

namespace hullwalk::farm {

int report_command(const CommonOptions& common, const ReportOptions& options) {
  const Store store(common.home());
  warn_of_unreadable_cases(store);
  const ReportFiles files = write_report(store, options.out);
  if (common.json) {
    print_json({{"html", files.html.string()},
                {"junit", files.junit.string()},
                {"markdown", files.markdown.string()}});
  } else {
    say(fmt::format("HTML:     {}\nJUnit:    {}\nMarkdown: {}", shown(files.html),
                    shown(files.junit), shown(files.markdown)));
  }
  return kExitNothingNew;
}

int merge_command(const CommonOptions& common, const MergeOptions& options) {
  Store store(common.home());
  for (const std::string& folder : options.homes) require_home({folder});
  Merged total;
  for (const std::string& folder : options.homes) {
    const Merged merged = merge_home(store, {folder});
    total = {total.cases + merged.cases, total.runs + merged.runs,
             total.corpus_inputs + merged.corpus_inputs};
  }
  const ReportFiles report = write_report(store);
  if (common.json) {
    Json findings = Json::array();
    for (const Finding& finding : store.findings()) findings.push_back(json_of(finding));
    print_json(
        {{"added",
          {{"cases", total.cases}, {"runs", total.runs}, {"corpus_inputs", total.corpus_inputs}}},
         {"findings", findings},
         {"report", report.html.string()}});
  } else {
    say(fmt::format("Added {}, {} and {}.\nReport: {}", counted(total.cases, "case"),
                    counted(total.runs, "run"), counted(total.corpus_inputs, "corpus input"),
                    shown(report.html)));
  }
  return kExitNothingNew;
}

}  // namespace hullwalk::farm

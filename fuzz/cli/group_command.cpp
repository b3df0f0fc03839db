#include "campaign/regrouping.hpp"
#include "cli/json.hpp"
#include "cli/options.hpp"
#include "cli/terminal.hpp"

namespace hullwalk::farm {
namespace {

std::string split_group(Store& store, const CommonOptions& common, const GroupOptions& options) {
  const Finding finding = store.find(options.name);
  if (options.others.size() > 1)
    throw InputError("`group split` takes one case, and at most one file");
  if (!options.others.empty())
    return split_off(store, common.subjects(), finding, options.others.front());
  unmerge(store, finding);
  return finding.signature;
}

}  // namespace

int group_command(const CommonOptions& common, const GroupOptions& options) {
  Store store(common.home());
  const bool merges = options.action == "merge";
  if (merges && options.others.empty()) throw InputError("`group merge` needs two cases or more");
  const std::string signature = merges ? merge_groups(store, options.name, options.others)
                                       : split_group(store, common, options);
  if (common.json) {
    print_json(json_of(store.find(signature)));
  } else {
    say(merges ? "They now count as " + signature + "."
               : signature + " is now a finding of its own.");
  }
  return kExitNothingNew;
}

}  // namespace hullwalk::farm

#include "campaign/suite_snapshot.hpp"

#include "campaign/cases.hpp"

namespace hullwalk::farm {

SuiteSnapshot::SuiteSnapshot(const Store& store) {
  for (const Finding& finding : store.findings()) before_.emplace(finding.signature, finding);
}

std::vector<RunFinding> SuiteSnapshot::faults_since(const Store& store) const {
  std::vector<RunFinding> faults;
  for (const Finding& finding : store.findings()) {
    const auto old = before_.find(finding.signature);
    const std::uint64_t count = finding.count - (old == before_.end() ? 0 : old->second.count);
    if (count == 0 && finding.replay.result != ReplayRecord::Result::failed) continue;
    const bool is_new = old == before_.end() || finding.state == State::regressed ||
                        old->second.state == State::fixed;
    faults.push_back({finding, is_new, count, save_picture(store, finding.signature)});
  }
  return faults;
}

std::vector<Finding> SuiteSnapshot::fixed_since(const Store& store) const {
  std::vector<Finding> fixed = store.findings();
  std::erase_if(fixed, [&](const Finding& finding) {
    const auto old = before_.find(finding.signature);
    return finding.state != State::fixed || old == before_.end() ||
           old->second.state == State::fixed;
  });
  return fixed;
}

}  // namespace hullwalk::farm

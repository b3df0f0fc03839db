#pragma once

#include <map>
#include <string>
#include <vector>

#include "campaign/finding_collector.hpp"

namespace hullwalk::farm {

/// The findings at one moment, to tell later what several runs have met between them.
class SuiteSnapshot {
 public:
  explicit SuiteSnapshot(const Store& store);

  std::vector<RunFinding> faults_since(const Store& store) const;
  std::vector<Finding> fixed_since(const Store& store) const;

 private:
  std::map<std::string, Finding> before_;
};

}  // namespace hullwalk::farm

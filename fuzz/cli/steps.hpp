#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/json.hpp"

namespace hullwalk::farm {

/// The steps of a night or of a pull request. Each runs whatever the others did, so that even a bad
/// night has a report.
class Steps {
 public:
  /// `skipped` has names of steps, in any letter case.
  explicit Steps(std::vector<std::string> skipped = {}) : skipped_(std::move(skipped)) {}

  /// `work` returns an exit code, or throws NotSetUp to be shown as skipped. False if it is broken.
  bool run(const std::string& name, const std::function<int()>& work);

  /// The highest of the steps'.
  int exit_code() const;
  void print(const std::string& heading) const;
  Json json() const;

 private:
  struct Done {
    std::string name;
    int exit_code = 0;
    bool was_skipped = false;
    std::string reason{};
  };

  std::vector<std::string> skipped_;
  std::vector<Done> done_;
};

/// The first words, then the others.
std::vector<std::string> joined(std::vector<std::string> first,
                                const std::vector<std::string>& others);

}  // namespace hullwalk::farm

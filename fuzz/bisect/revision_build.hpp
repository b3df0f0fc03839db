#pragma once

#include <string>

#include "bisect/builder.hpp"
#include "bisect/worktree.hpp"

namespace hullwalk::farm {

/// A git revision, built through the matrix. Its subjects start for as long as this lives.
class RevisionBuild {
 public:
  /// With no cell, in the first. Throws InputError if it cannot be built.
  RevisionBuild(const Builder& builder, const std::string& revision, const std::string& cell,
                std::size_t jobs);

  const Build& build() const { return build_; }

 private:
  Worktree tree_;
  Build build_;
};

}  // namespace hullwalk::farm

#include "bisect/revision_build.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"

namespace hullwalk::farm {

RevisionBuild::RevisionBuild(const Builder& builder, const std::string& revision,
                             const std::string& cell, std::size_t jobs)
    : tree_(builder.matrix().recipe.source) {
  tree_.git({"checkout", "--quiet", "--force", "--detach", tree_.resolve(revision)});
  if (const std::string missing = tree_.tidy(); !missing.empty())
    throw InputError(revision + " lacks a submodule: " + missing);
  const Matrix& matrix = builder.matrix();
  build_ =
      builder.build(cell.empty() ? matrix.cells.front() : matrix.cell(cell), jobs, tree_.folder());
  if (!build_.is_built())
    throw InputError(fmt::format("{} cannot be built in {}: {}\n{}", revision, build_.cell.name,
                                 build_.reason, build_.log));
}

}  // namespace hullwalk::farm

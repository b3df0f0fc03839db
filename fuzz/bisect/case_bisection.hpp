#pragma once

#include <optional>

#include "bisect/bisect.hpp"
#include "store/store.hpp"

namespace hullwalk::farm {

/// Adds a case file's scenes or its raw input. Throws InputError if no build of this matrix can be
/// asked about it.
void add_case(Criterion& criterion, const CaseFile& file, const std::filesystem::path& name,
              const Matrix& matrix);

/// The commits between which a finding has last appeared or gone, if its runs have recorded them.
std::optional<CommitRange> range_of_last_change(const Store& store, const Finding& finding);

/// In the cell of this name; with none, in the case's own or the first.
Bisection bisect_case_commits(const BisectContext& context, const CommitRange& range,
                              const std::string& cell);

}  // namespace hullwalk::farm

#pragma once

#include "store/case_file.hpp"
#include "subjects/protocol/subject.hpp"

namespace hullwalk::farm {

/// Plays a case that `compare` has filed. It fails while the subject is over the case's limit, so
/// it needs no base. None for any other case.
MaybeFailure check_limit(Subject& subject, const Origin& origin, const Scene& scene);

}  // namespace hullwalk::farm

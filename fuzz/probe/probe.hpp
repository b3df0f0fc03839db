#pragma once

#include <string>
#include <vector>
#include "subjects/protocol/subject.hpp"

namespace hullwalk::farm {

/// What a probe has made of one trait.
struct Evidence {
  /// One word of a greeting.
  std::string trait;
  bool is_kept = false;
  /// What was seen, as a sentence without its full stop.
  std::string observation;
};

enum class ProbeReach : std::uint8_t {
  /// It sends only what the subject's traits allow.
  greeted_features,
  /// It also sends what the subject has not asked for, to see whether that is understood.
  all_features,
};

/// Tries a subject on plain scenes, and works out the strictest traits that it keeps. The rules and
/// promises in its greeting play no part. Throws InputError if it answers too little to tell.
std::vector<Evidence> probe_traits(Subject& subject, ProbeReach reach);

/// The traits that are kept, as for a greeting.
std::string kept_traits(const std::vector<Evidence>& evidence);

}  // namespace hullwalk::farm

#pragma once

#include <string>
#include <string_view>

#include "triage/evidence.hpp"

namespace hullwalk::farm {

/// The rules below. A case records the version that named it.
inline constexpr int kSignatureVersion = 1;

/// What tells this fault from others that break the same invariant in the same subject.
std::string cause_of(const Evidence& evidence);

/// Whether the cause follows from the failure alone, so that minimizing it again tells nothing new.
bool is_cause_evident(const Failure& failure, std::string_view floats);

/// A readable name for the fault, fit for a file: `legacy-path-valid-through-obstacle-1f3a9c`.
std::string signature_of(std::string_view subject, std::string_view invariant,
                         std::string_view cause);

/// A stable 64-bit hash in hex.
std::string digest(std::string_view bytes);

}  // namespace hullwalk::farm

#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "subjects/protocol/subject.hpp"

namespace hullwalk::farm {

/// A fault that the farm lays over a subject's answers, to prove that it would notice one.
struct Spoiler {
  /// Such as "paths that go straight through obstacles".
  std::string_view description;
  /// One of these must break.
  std::vector<std::string_view> invariants;
  bool (*applies_to)(const Traits&);
  void (*spoil)(Reply&);
};

const std::vector<Spoiler>& spoilers();

std::unique_ptr<Subject> spoiled(std::unique_ptr<Subject> subject, const Spoiler& spoiler);

}  // namespace hullwalk::farm

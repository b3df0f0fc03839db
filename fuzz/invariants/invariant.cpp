#include "invariants/invariant.hpp"

namespace hullwalk::farm {

Need::Need(TraitFlag flag) : flag_(flag), lack_("the subject lacks the trait " + name_of(flag)) {}

std::span<const Invariant> invariants() {
  static const std::vector<Invariant> table{
#define INVARIANT(name) name##_invariant(),
#include "invariants/invariants.def"
#undef INVARIANT
  };
  return table;
}

const Invariant* find_invariant(std::string_view id) {
  if (id.starts_with(invariant::kOwnPrefix)) id = invariant::kOwnChecks;
  for (const Invariant& invariant : invariants()) {
    if (invariant.id == id) return &invariant;
  }
  return nullptr;
}

Grouping grouping_of(const Failure& failure) {
  const Invariant* invariant = find_invariant(failure.invariant);
  return invariant != nullptr ? invariant->grouping(failure.witness) : Grouping{};
}

std::string_view lacking_trait(const Invariant& invariant, const Traits& traits) {
  for (const Need& need : invariant.needs) {
    if (const std::string_view lack = need.lack(traits); !lack.empty()) return lack;
  }
  return {};
}

}  // namespace hullwalk::farm

#include "compare/rivals.hpp"

#include <algorithm>
#include "base/errors.hpp"
#include "rules/grid/lattice.hpp"
#include "scene/feature.hpp"

namespace hullwalk::farm {
namespace {

Traits traits_in_common(const Traits& base, const Traits& head) {
  if (base.moves != head.moves && (is_hex(base.moves) || is_hex(head.moves)))
    throw InputError("base and head cannot be compared: they lay out their cells differently");
  // Any step on a square grid is also a leg at some angle.
  Traits common = base.moves == head.moves ? head : Traits{};
  for (const Feature& feature : features())
    common.*feature.trait = base.*feature.trait && head.*feature.trait;
  common.movers = base.movers || head.movers;
  for (const TraitFlag ability : {&Traits::formations, &Traits::gives_way, &Traits::meetings})
    common.*ability = base.has_crowd_that(ability) && head.has_crowd_that(ability);
  common.size = std::min(base.size, head.size);
  common.tolerance = std::max(base.tolerance, head.tolerance);
  return common;
}

}  // namespace

std::optional<Loss> PairedScore::greatest_loss(Metric metric) const {
  std::optional<std::size_t> worst;
  double greatest = 1;
  for (std::size_t i = 0; i < head.entries.size(); ++i) {
    const std::optional<double>& before = base.entries[i].readings[metric];
    const std::optional<double>& after = head.entries[i].readings[metric];
    if (!before || !after || loss_ratio(metric, *before, *after) <= greatest) continue;
    greatest = loss_ratio(metric, *before, *after);
    worst = i;
  }
  return worst ? std::optional(Loss{metric, base.entries[*worst], head.entries[*worst]})
               : std::nullopt;
}

Rivals::Rivals(const SubjectSpec& base, const SubjectSpec& head)
    : base_(base.start().subject),
      head_(head.start().subject),
      common_(traits_in_common(base_->traits(), head_->traits())) {}

PairedScore Rivals::play(const Scene& scene, Clock::time_point deadline) {
  PairedScore pair;
  // They take turns to go first, so that neither always finds the caches warm.
  is_heads_turn_first_ = !is_heads_turn_first_;
  for (const bool is_head : {is_heads_turn_first_, !is_heads_turn_first_})
    (is_head ? pair.head : pair.base) =
        score_scene(is_head ? *head_ : *base_, scene, common_, deadline);
  const bool is_unfinished =
      scene.has_crowd() && (pair.base.is_cut_short || pair.head.is_cut_short);
  const std::size_t count =
      is_unfinished ? 0 : std::min(pair.base.entries.size(), pair.head.entries.size());
  pair.base.entries.resize(count);
  pair.head.entries.resize(count);
  return pair;
}

}  // namespace hullwalk::farm

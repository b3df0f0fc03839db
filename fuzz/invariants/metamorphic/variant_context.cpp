#include "invariants/metamorphic/variant_context.hpp"

#include <fmt/format.h>

#include "invariants/metamorphic/variants.hpp"
#include "invariants/subject/reply_context.hpp"
#include "rules/grid/lattice.hpp"

namespace hullwalk::farm {

AnswerSummary::AnswerSummary(const Traits& traits, const PathQuery& query, const Answer& answer)
    : keyword(answer.keyword()), length(length_under(traits, answer.points())) {
  // Such a subject may give either.
  if (traits.partial && answer.has_status(PathStatus::none)) keyword = name_of(PathStatus::nearest);
  if (!answer.points().empty() && !query.ferry)
    squared_gap = query.squared_gap(answer.points().back());
}

std::vector<Failure> check_variants(Subject& subject, const Scene& scene,
                                    const std::vector<std::optional<AnswerSummary>>& originals,
                                    Clock::time_point deadline, CheckCounts& counts) {
  const Traits& traits = subject.traits();
  const std::vector<const PathQuery*> queries = every<PathQuery>(scene);
  std::vector<bool> swappable;
  for (std::size_t i = 0; i < queries.size(); ++i) {
    // A unit that came from one side of a pinch may have had to take the longer way.
    swappable.push_back(originals[i] && originals[i]->is_reached() && !queries[i]->from &&
                        queries[i]->has_point_goal());
  }
  std::vector<Failure> failures;
  for (const Variant& variant : variants_of(scene, traits, swappable)) {
    if (!missing_trait(traits, variant.scene).empty()) continue;
    const std::vector<const PathQuery*> changed = every<PathQuery>(variant.scene);
    std::size_t index = 0;
    bool broke_down = false;
    subject.play(variant.scene, [&](Answer&& answer) {
      MaybeFailure failure;
      if (const auto* breakdown = answer.as<Breakdown>()) {
        broke_down = true;
        failure = failure_of(*breakdown);
        failure->message += fmt::format(" (with the scene {})", variant.relation);
      } else if (originals[index]) {
        failure = first_failure(VariantContext{traits,
                                               *queries[index],
                                               variant.relation,
                                               *originals[index],
                                               {traits, *changed[index], answer}},
                                traits, counts);
      }
      if (failure) {
        failure->query = index;
        failure->needs_variants = true;
        failures.push_back(std::move(*failure));
      }
      ++index;
      return Clock::now() < deadline;
    });
    if (broke_down || Clock::now() >= deadline) break;
  }
  return failures;
}

}  // namespace hullwalk::farm

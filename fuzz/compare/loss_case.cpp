#include "compare/loss_case.hpp"

#include <fmt/format.h>
#include "compare/score.hpp"

namespace hullwalk::farm {

MaybeFailure check_limit(Subject& subject, const Origin& origin, const Scene& scene) {
  const std::string_view id = origin.failure.invariant;
  const std::optional<Metric> metric = metric_named(id.substr(id.find('.') + 1));
  if (!origin.limit || !metric) return std::nullopt;
  for (const SceneScore::Entry& entry : score_scene(subject, scene, subject.traits()).entries) {
    const std::optional<double> value = entry.readings[*metric];
    if (entry.query != origin.failure.query || !value || *value <= *origin.limit) continue;
    Failure failure = origin.failure;
    failure.message = fmt::format("it has {:.5g} {}, and the case allows {:.5g}", *value,
                                  info_of(*metric).unit, *origin.limit);
    return failure;
  }
  return std::nullopt;
}

}  // namespace hullwalk::farm

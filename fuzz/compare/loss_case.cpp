#include "compare/loss_case.hpp"

#include <fmt/format.h>
#include "base/decimals.hpp"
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
    failure.message = fmt::format("it has {0:.{3}f} {1}, and the case allows {2:.{3}f}", *value,
                                  info_of(*metric).unit, *origin.limit,
                                  decimals_to_tell_apart(*value, *origin.limit, 2));
    return failure;
  }
  return std::nullopt;
}

}  // namespace hullwalk::farm

#include "compare/loss_hunt.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "base/decimals.hpp"
#include "drivers/mutation.hpp"
#include "platform/interrupt.hpp"
#include "triage/grouping/signature.hpp"
#include "triage/minimizer.hpp"

namespace hullwalk::farm {
namespace {

Failure failure_of(const Loss& loss) {
  const MetricInfo& info = info_of(loss.metric);
  Failure failure(std::string(invariant::kComparePrefix).append(info.name), "worse",
                  fmt::format("it has {0:.{3}f} {1}, and the base had {2:.{3}f}", loss.head_value(),
                              info.unit, loss.base_value(),
                              decimals_to_tell_apart(loss.head_value(), loss.base_value(), 2)));
  failure.query = loss.head.query;
  return failure;
}

Coord widest_unit_in(const Scene& scene) {
  Coord widest = 0;
  for (const PathQuery* query : every<PathQuery>(scene)) widest = std::max(widest, query->radius);
  return widest;
}

class LossHunt {
 public:
  LossHunt(Rivals& rivals, LosingScene losing, double threshold)
      : rivals_(rivals), best_(std::move(losing)), least_ratio_(1 + threshold / 100) {}

  const LosingScene& best() const { return best_; }

  /// True if it ran to its end.
  bool shrink(Clock::time_point deadline) {
    // A scene shows a loss well enough once head has half as much again.
    constexpr double kPlainLoss = 1.5;
    const double ratio = best_.loss.ratio();
    const double needed =
        std::min(ratio, std::max(least_ratio_, std::min(1 + (ratio - 1) * 3 / 4, kPlainLoss)));
    const Probe probe = [&](const Scene& scene) -> MaybeFailure {
      std::optional<Loss> loss = loss_on(scene);
      if (!loss || loss->ratio() < needed) return std::nullopt;
      best_ = {scene, std::move(*loss)};
      return failure_of(best_.loss);
    };
    return minimize({best_.scene, failure_of(best_.loss)}, probe, deadline).is_minimal;
  }

  void climb(std::uint64_t seed, Clock::time_point deadline) {
    constexpr int kMostTriesInVain = 500;
    Random random(seed);
    for (int in_vain = 0;
         in_vain < kMostTriesInVain && Clock::now() < deadline && !stop_requested(); ++in_vain) {
      Scene mutant = mutated(random, best_.scene, rivals_.common_traits());
      // A vast unit in a vast world makes no better example.
      const bool is_usable = !mutant.has_crowd() &&
                             widest_unit_in(mutant) <= std::max(widest_unit_in(best_.scene), kCell);
      std::optional<Loss> loss = is_usable ? loss_on(mutant) : std::nullopt;
      if (!loss || loss->ratio() <= 1.01 * best_.loss.ratio()) continue;
      best_ = {std::move(mutant), std::move(*loss)};
      in_vain = 0;
    }
  }

 private:
  std::optional<Loss> loss_on(const Scene& scene) const {
    const std::vector<const PathQuery*> queries = every<PathQuery>(scene);
    if (!missing_trait(rivals_.common_traits(), scene).empty() ||
        std::any_of(queries.begin(), queries.end(),
                    [](const PathQuery* query) { return query->has_limits(); }))
      return std::nullopt;
    // Until it has settled, the quicker crowd has walked further.
    if (best_.scene.statements.back() == Statement(kSettle) &&
        scene.statements.back() != Statement(kSettle))
      return std::nullopt;
    const PairedScore pair = rivals_.play(scene);
    std::optional<Loss> loss = pair.greatest_loss(best_.loss.metric);
    // Else the search would end on a scene where one of them is simply wrong.
    const bool has_gone_wrong = loss && (loss->base.failure || loss->head.failure) &&
                                !best_.loss.base.failure && !best_.loss.head.failure;
    return has_gone_wrong ? std::nullopt : loss;
  }

  Rivals& rivals_;
  LosingScene best_;
  double least_ratio_;
};

}  // namespace

Reproducer hunt_loss(Rivals& rivals, LosingScene losing, double threshold, std::uint64_t seed,
                     Clock::time_point deadline) {
  const Seconds third = (deadline - Clock::now()) / 3;
  LossHunt hunt(rivals, std::move(losing), threshold);
  bool is_minimal = false;
  try {
    hunt.shrink(from_now(third));
    // Two crowds that diverge differ most by chance, so a search would only find chance.
    if (!hunt.best().scene.has_crowd()) hunt.climb(seed, from_now(third));
    is_minimal = hunt.shrink(deadline);
  } catch (const Interrupted&) {
    // The best so far is filed.
  }
  const auto& [scene, loss] = hunt.best();
  const Subject& head = rivals.head();
  Reproducer reproducer{.subject = head.name(),
                        .floats = head.traits().floats,
                        .failing = {scene, failure_of(loss)},
                        .answer = loss.head.answer,
                        .is_minimal = is_minimal,
                        .cause = "worse@" + shape_of(scene),
                        .traits = head.traits()};
  reproducer.base_answer = loss.base.answer;
  reproducer.limit = (loss.base_value() + loss.head_value()) / 2;
  return reproducer;
}

}  // namespace hullwalk::farm

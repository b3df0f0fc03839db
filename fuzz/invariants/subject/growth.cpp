// A subject's CPU time grows little faster than its task. The check plays one shape in ever larger
// sizes, until the time is long enough to measure well, and compares it with that for a tenth.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "invariants/invariant.hpp"
#include "invariants/subject/growth_context.hpp"
#include "scene/shapes.hpp"

namespace hullwalk::farm {
namespace {

constexpr double kDefaultPower = 1.3;
// Shorter times than the first are mostly noise. The sizes stop growing once the small scene takes
// the second, which is several ticks of the system's clock, or the large scene the third.
constexpr double kLeastSeconds = 0.1;
constexpr double kEnoughSecondsForSmall = 0.05;
constexpr double kEnoughSecondsForLarge = 2;
constexpr int kConfirmations = 2;

/// One scene's cost, and how the subject broke down on it if it did.
struct Trial {
  std::optional<double> seconds;
  std::optional<Breakdown> breakdown;
};

class Ladder {
 public:
  explicit Ladder(const GrowthContext& context)
      : context_(context),
        shape_(*find_shape(context.growth.shape)),
        traits_(context.subject.traits()) {}

  CheckResult climb() const {
    const std::uint64_t most = shape_.most_within(traits_.size);
    if (most < 10 * shape_.least) return CheckResult::skip("the subject's worlds are too small");
    // What any scene costs, such as starting the subject, would hide how the rest grows.
    const double overhead = play(shape_.least).seconds.value_or(0);
    const double enough_for_small = std::max(kEnoughSecondsForSmall, 4 * overhead);
    // Two rungs make a factor of ten.
    for (int rung = 2;; ++rung) {
      if (Clock::now() >= context_.deadline) return CheckResult::skip("the time ran out");
      const std::uint64_t amount = std::min(
          most,
          static_cast<std::uint64_t>(static_cast<double>(shape_.least) * std::pow(10, rung / 2.0)));
      const Trial trial = play(amount);
      if (trial.breakdown) return broke_down(amount, *trial.breakdown);
      if (!trial.seconds) return CheckResult::skip("the subject's CPU time is not known");
      double small = 0;
      if (*trial.seconds >= kLeastSeconds) {
        if (CheckResult result = compare(amount, *trial.seconds, small); result.failure())
          return result;
      }
      if (amount == most || small >= enough_for_small || *trial.seconds >= kEnoughSecondsForLarge)
        return CheckResult::pass();
    }
  }

 private:
  Trial play(std::uint64_t amount) const {
    Subject& subject = context_.subject;
    Scene scene = shape_.make(amount, context_.growth.seed, traits_.size);
    for (PathQuery* query : every<PathQuery>(scene))
      query->radius = traits_.radius ? query->radius : 0;
    // A subject may be told to end after a scene's last answer, and its CPU time would go with it.
    std::size_t measured = scene.query_count();
    const Vec corner = centre_of_cell({});
    scene.statements.push_back(scene.has_crowd() ? Statement(Tick{1}) : PathQuery{corner, corner});
    subject.get_ready();
    const std::optional<double> before = subject.cpu_seconds();
    Trial trial;
    if (!before) return trial;
    const auto note = [&](Answer&& answer) {
      if (answer.is_breakdown()) trial.breakdown = *answer.as<Breakdown>();
      if (measured-- == 1) trial.seconds = subject.cpu_seconds().value_or(*before) - *before;
      return true;
    };
    subject.play(scene, note, [](auto /*reports*/) {});
    return trial;
  }

  /// The large scene's quickest run counts against the small one's slowest, so noise only excuses.
  CheckResult compare(std::uint64_t amount, double large, double& small) const {
    const double power = traits_.growth.value_or(kDefaultPower);
    const auto is_too_steep = [&] { return large > std::pow(10, power) * small; };
    for (int run = 0; run <= kConfirmations; ++run) {
      small = std::max(small, play(amount / 10).seconds.value_or(large));
      if (run > 0 && is_too_steep()) large = std::min(large, play(amount).seconds.value_or(0));
      if (!is_too_steep()) return CheckResult::pass();
    }
    return CheckResult::fail(
        shape_.name,
        fmt::format(
            "{} {} take {:.3f} s of CPU time, and a tenth of them {:.3f} s. That is a power of "
            "{:.2f}, and {:g} is allowed. {}",
            amount, shape_.counted, large, small, std::log10(large / small), power,
            how_to_see(amount)));
  }

  CheckResult broke_down(std::uint64_t amount, const Breakdown& breakdown) const {
    return CheckResult::fail(shape_.name,
                             fmt::format("with {} {}, the subject broke down: {}. {}", amount,
                                         shape_.counted, breakdown.text, how_to_see(amount)));
  }

  std::string how_to_see(std::uint64_t amount) const {
    return fmt::format("`hullwalk grow {} {} --seed {} --size {}` prints the large scene",
                       shape_.name, amount, context_.growth.seed, traits_.size / kCell);
  }

  const GrowthContext& context_;
  const GrowingShape& shape_;
  const Traits& traits_;
};

CheckResult check_growth(const GrowthContext& context) {
  const TraitFlag needs = find_shape(context.growth.shape)->needs;
  if (needs != nullptr && !(context.subject.traits().*needs))
    return CheckResult::skip("the subject does not take this shape");
  return Ladder(context).climb();
}

}  // namespace

Invariant subject_growth_invariant() {
  return {.id = invariant::kSubjectGrowth,
          .check = check_growth,
          .grouping = grouped_by<Grouping::Basis::witness>};
}

}  // namespace hullwalk::farm

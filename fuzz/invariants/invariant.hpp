// An invariant is one property of a right answer. Each is one file and one line in invariants.def.
// The checks are a second opinion: plain, exact, and sharing no geometry code with the engine.

#pragma once

#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "invariants/check_result.hpp"
#include "scene/traits.hpp"

namespace hullwalk::farm {

/// How the failures of an invariant are sorted into findings.
struct Grouping {
  enum class Basis : std::uint8_t {
    /// The witness says all, so a second failure with the same one need not be minimized.
    witness,
    /// The witness alone, but only once the scene has been minimized.
    minimized_witness,
    /// The witness, and the features that the minimized scene could not do without.
    features,
    /// Those features alone, since the witness is a matter of chance.
    features_alone,
    /// The witness and the shape of the scene, which is never minimized.
    scene,
  };

  Basis basis = Basis::features;
  /// With `features`: a word that stands for several witnesses of one fault.
  std::string_view common_word{};
  /// The query's true status is part of the cause, since the witness does not tell it.
  bool by_truth = false;
};

template <Grouping::Basis kBasis>
Grouping grouped_by(std::string_view /*witness*/) {
  return {kBasis};
}

inline Grouping grouped_by_truth(std::string_view /*witness*/) { return {.by_truth = true}; }

// The kinds of check, by what they are shown.
struct ReplyContext;
struct BrokenCheck;
class PathContext;
struct HullContext;
struct VariantContext;
struct TwinContext;
struct BuildContext;
struct ControlContext;
struct GrowthContext;
class CrowdCheck;

template <class Context>
using Check = CheckResult (*)(const Context&);
/// A crowd's check lasts for a scene, so the table holds a function that makes one.
using CrowdCheckFactory = std::unique_ptr<CrowdCheck> (*)();

/// A trait without which an invariant is skipped.
class Need {
 public:
  Need(TraitFlag flag);  // NOLINT(google-explicit-constructor): entries list plain traits.
  /// For what no single plain trait says. `lack` tells what is missing.
  Need(bool (*is_met)(const Traits&), std::string lack) : is_met_(is_met), lack_(std::move(lack)) {}

  /// Empty if the subject has it.
  std::string_view lack(const Traits& traits) const {
    return (is_met_ != nullptr ? is_met_(traits) : traits.*flag_) ? std::string_view() : lack_;
  }

 private:
  TraitFlag flag_ = nullptr;
  bool (*is_met_)(const Traits&) = nullptr;
  std::string lack_;
};

struct Invariant {
  std::string_view id;
  std::variant<Check<ReplyContext>, Check<PathContext>, Check<HullContext>, Check<VariantContext>,
               Check<TwinContext>, Check<BuildContext>, Check<BrokenCheck>, Check<ControlContext>,
               Check<GrowthContext>, CrowdCheckFactory>
      check;
  /// It is skipped for a subject that lacks one of these.
  std::vector<Need> needs{};
  Grouping (*grouping)(std::string_view witness) = grouped_by<Grouping::Basis::features>;
};

#define INVARIANT(name) Invariant name##_invariant();
#include "invariants/invariants.def"
#undef INVARIANT

std::span<const Invariant> invariants();
/// Null for an id that this release does not know. All of a subject's own ids have one entry.
const Invariant* find_invariant(std::string_view id);
Grouping grouping_of(const Failure& failure);

/// Such as "the subject lacks the trait taut"; empty if it has all that the invariant needs.
std::string_view lacking_trait(const Invariant& invariant, const Traits& traits);

}  // namespace hullwalk::farm

#include "triage/grouping/signature.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cstdint>

#include <algorithm>
#include "invariants/invariant.hpp"
#include "scene/scene_text.hpp"
#include "scene/transform.hpp"
#include "scene/words.hpp"
#include "subjects/builtin.hpp"
#include "triage/grouping/scene_tags.hpp"

namespace hullwalk::farm {
namespace {

constexpr std::string_view kPassedBefore = "/passed-before";
constexpr std::string_view kUnshrunk = "/unshrunk";

std::string slug(std::string_view text, std::size_t longest) {
  std::string result;
  for (const char c : lower_case(text.substr(0, longest))) {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
      result += c;
    } else if (!result.empty() && result.back() != '-') {
      result += '-';
    }
  }
  return result.empty() || result.back() == '-' ? result : result + '-';
}

/// Of `kind@a::b::f<caller`, with as many of its scopes as a name has room for.
std::string_view top_function_in(std::string_view cause) {
  constexpr std::size_t kLongest = 32;
  const std::size_t at = cause.find('@');
  if (at == std::string_view::npos || cause.find('/') < at) return {};
  std::string_view function = cause.substr(at + 1);
  function = function.substr(0, function.find_first_of("<@/"));
  while (function.size() > kLongest && function.find_first_of(":.") != std::string_view::npos)
    function.remove_prefix(function.find_first_of(":.") + 1);
  return function;
}

}  // namespace

bool is_cause_evident(const Failure& failure, std::string_view floats) {
  // Rounding strikes wherever the digits happen to fall, so its scenes have nothing in common.
  return !floats.empty() || grouping_of(failure).basis == Grouping::Basis::witness;
}

std::string cause_on_sight(const Reproducer& reproducer) {
  const auto& [scene, failure] = reproducer.failing;
  const Grouping grouping = grouping_of(failure);
  std::string cause =
      grouping.basis == Grouping::Basis::features_alone ? "differs" : failure.witness;
  // A planner that is expected to fail has faults enough without telling them further apart.
  const BuiltinSubject* planner = find_planner(reproducer.subject);
  const bool is_expected = planner != nullptr && planner->wrong_answers == WrongAnswers::expected;
  const std::string truth =
      failure.truth.empty() || is_expected ? "" : "/" + std::string(failure.truth);
  if (reproducer.raw_input || is_cause_evident(failure, reproducer.floats))
    return is_about_reaching(failure.witness) ? cause + truth : cause;
  if (grouping.basis == Grouping::Basis::scene) return cause + "@" + shape_of(scene);
  // What an unreliable or unfinished shrinking leaves in a scene says nothing of the fault.
  if (reproducer.is_flaky) return "flaky";
  if (!reproducer.is_minimal) return cause + truth + std::string(kUnshrunk);
  if (grouping.basis == Grouping::Basis::minimized_witness) return cause;
  if (!grouping.common_word.empty()) cause = grouping.common_word;
  return cause + "/" + SceneTags(scene).text() + truth;
}

std::string cause_of(const Reproducer& reproducer) {
  return reproducer.cause.empty() ? cause_on_sight(reproducer) : reproducer.cause;
}

std::string finer_cause(const Reproducer& reproducer) {
  return cause_of(reproducer) + "@" + shape_of(reproducer.failing.scene);
}

std::string_view truth_in(std::string_view cause) {
  for (const std::string_view part : parts_of(cause.substr(0, cause.rfind('@')), '/')) {
    const auto* truth = std::find(kTruths.begin(), kTruths.end(), part);
    // The first part is the witness, and a crowd has one that is spelled alike.
    if (truth != kTruths.end() && part.data() != cause.data()) return *truth;
  }
  return {};
}

std::string without_truth(std::string cause) {
  const std::string_view truth = truth_in(cause);
  return truth.empty() ? cause
                       : cause.erase(cause.rfind("/" + std::string(truth)), truth.size() + 1);
}

std::string regression_cause(const Reproducer& reproducer) {
  const Failure& failure = reproducer.failing.failure;
  return fmt::format("{}{}{}{}@{:.8}", failure.witness, kPassedBefore,
                     failure.truth.empty() ? "" : "/", failure.truth, digest(reproducer.original));
}

bool is_regression(std::string_view cause) {
  return cause.find(kPassedBefore) != std::string_view::npos;
}

std::string cause_of_any_shape(std::string_view cause, bool needs_history) {
  const std::vector<std::string_view> parts = parts_of(cause, '/');
  const bool names_features = parts.size() == (truth_in(cause).empty() ? 2 : 3);
  if (!names_features || is_provisional(cause) || cause.find('@') != std::string_view::npos)
    return {};
  // To stop short of a goal is one fault, whichever status the query's options then call for.
  std::string result(parts[0].ends_with("-not-reached") ? "not-reached" : parts[0]);
  if (is_about_reaching(parts[0])) (result += ' ') += truth_in(cause);
  if (!needs_history) return result;
  if (parts[1].find("earlier-query") != std::string_view::npos) return result + " earlier-query";
  return parts[1].find("removal") != std::string_view::npos ? result + " removal" : result;
}

bool is_provisional(std::string_view cause) { return cause.ends_with(kUnshrunk); }

std::string signature_of(std::string_view subject, std::string_view invariant,
                         std::string_view cause) {
  // What a subject overlooks breaks now this invariant of a path, now that.
  if (cause.starts_with("as-if-") || cause == kStartIsGoal)
    invariant = invariant.substr(0, invariant.find('.'));
  const std::string_view kind = cause.substr(0, cause.find('@'));
  const std::string_view function =
      invariant::is_breakdown(invariant) ? top_function_in(cause) : "";
  return slug(subject, 24) + slug(invariant, 24) + slug(kind, function.empty() ? 48 : 32) +
         slug(function, 48) +
         digest(fmt::format("{} {} {}", subject, invariant, cause)).substr(0, 6);
}

std::string signature_of(const Reproducer& reproducer) {
  return signature_of(reproducer.subject, reproducer.failing.failure.invariant,
                      cause_of(reproducer));
}

std::string shape_of(const Scene& scene) {
  Scene turned = ranked(scene);
  std::string least = to_text(turned);
  for (int step = 1; step < 8; ++step) {
    turned = step % 2 == 0 ? transposed(turned) : mirrored(turned);
    least = std::min(least, to_text(turned));
  }
  return digest(least).substr(0, 8);
}

std::uint64_t hash_of(std::string_view bytes) {
  // FNV-1a, then a fold so that the first digits depend on the last bytes too.
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return (hash ^ hash >> 29U) * 0x9E3779B97F4A7C15;
}

std::string digest(std::string_view bytes) { return fmt::format("{:016x}", hash_of(bytes)); }

}  // namespace hullwalk::farm

#include "triage/signature.hpp"

#include <fmt/core.h>

#include <cctype>
#include <cstdint>

#include "scene/scene_text.hpp"
#include "scene/transform.hpp"
#include "scene/words.hpp"
#include "triage/features.hpp"

namespace hullwalk::farm {
namespace {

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

}  // namespace

bool is_cause_evident(const Failure& failure, std::string_view floats) {
  // Rounding strikes wherever the digits happen to fall, so its scenes have nothing in common.
  if (!floats.empty()) return true;
  if (failure.invariant == invariant::kSubjectCrash) {
    return failure.witness.find('@') != std::string::npos;
  }
  // A crowd's scenes all need edits, ticks and radii, so their features tell nothing.
  if (failure.invariant.starts_with("crowd.")) return true;
  // The subject has named the cause itself.
  if (failure.invariant == invariant::kSubjectError) return failure.witness != "unnamed";
  return failure.invariant == invariant::kSubjectProtocol;
}

std::string cause_on_sight(const Evidence& evidence) {
  const Failure& failure = evidence.exhibit.failure;
  // Which variant shows a lack of symmetry is chance.
  std::string cause = failure.invariant.starts_with("metamorphic.") ? "differs" : failure.witness;
  if (evidence.raw_input || is_cause_evident(failure, evidence.floats)) return cause;
  // An expectation belongs to its scene, which is never shrunk.
  if (failure.invariant == invariant::kPathExpected)
    return cause + "@" + shape_of(evidence.exhibit.scene);
  // What an unreliable or unfinished shrinking leaves in a scene says nothing of the fault.
  if (evidence.is_flaky) return "flaky";
  if (!evidence.is_minimal) return cause + std::string(kUnshrunk);
  // A shallow cut takes fine numbers, and whether a radius or a rectangle brings them is chance.
  if (cause == "clips-obstacle") return cause;
  // A start in an obstacle is one fault, whatever the goal then makes of the answer.
  if (cause.ends_with("-not-blocked")) cause = "not-blocked";
  return cause + "/" + Features(evidence.exhibit.scene).text();
}

std::string cause_of(const Evidence& evidence) {
  return evidence.cause.empty() ? cause_on_sight(evidence) : evidence.cause;
}

std::string finer_cause(const Evidence& evidence) {
  return cause_of(evidence) + "@" + shape_of(evidence.exhibit.scene);
}

bool is_provisional(std::string_view cause) { return cause.ends_with(kUnshrunk); }

std::string signature_of(std::string_view subject, std::string_view invariant,
                         std::string_view cause) {
  // What a subject overlooks breaks now this invariant of a path, now that.
  if (cause.starts_with("as-if-")) invariant = invariant.substr(0, invariant.find('.'));
  const std::string_view kind = cause.substr(0, cause.find('@'));
  return slug(subject, 24) + slug(invariant, 24) + slug(kind, 48) +
         digest(fmt::format("{} {} {}", subject, invariant, cause)).substr(0, 6);
}

std::string signature_of(const Evidence& evidence) {
  return signature_of(evidence.subject, evidence.exhibit.failure.invariant, cause_of(evidence));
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

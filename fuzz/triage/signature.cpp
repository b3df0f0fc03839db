#include "triage/signature.hpp"

#include <fmt/core.h>

#include <cctype>
#include <cstdint>

#include "scene/words.hpp"
#include "triage/features.hpp"

namespace hullwalk::farm {
namespace {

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
  return failure.invariant == invariant::kSubjectProtocol;
}

std::string cause_of(const Evidence& evidence) {
  const Failure& failure = evidence.exhibit.failure;
  // Which variant shows a lack of symmetry is chance.
  std::string cause = failure.invariant.starts_with("metamorphic.") ? "differs" : failure.witness;
  if (evidence.raw_input || is_cause_evident(failure, evidence.floats)) return cause;
  // What an unfinished or unreliable shrinking leaves in a scene says nothing of the fault.
  if (evidence.is_flaky) return cause + "/flaky";
  return cause + "/" + (evidence.is_minimal ? Features(evidence.exhibit.scene).text() : "unshrunk");
}

std::string signature_of(std::string_view subject, std::string_view invariant,
                         std::string_view cause) {
  const std::string_view kind = cause.substr(0, cause.find('@'));
  return slug(subject, 24) + slug(invariant, 24) + slug(kind, 48) +
         digest(fmt::format("{} {} {}", subject, invariant, cause)).substr(0, 6);
}

std::string digest(std::string_view bytes) {
  // FNV-1a, then a fold so that the first digits depend on the last bytes too.
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return fmt::format("{:016x}", (hash ^ hash >> 29U) * 0x9E3779B97F4A7C15);
}

}  // namespace hullwalk::farm

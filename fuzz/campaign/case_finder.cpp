#include "campaign/case_finder.hpp"

#include "triage/signature.hpp"

namespace hullwalk::farm {
namespace {

std::string kind_key(const std::string& subject, const std::string& invariant,
                     const std::string& witness) {
  return subject + " " + invariant + " " + witness;
}

std::string kind_key(const Evidence& evidence) {
  return kind_key(evidence.subject, evidence.exhibit.failure.invariant,
                  evidence.exhibit.failure.witness);
}

}  // namespace

CaseFinder::CaseFinder(const std::vector<Finding>& cases) {
  for (const Finding& one : cases) {
    if (one.subject.empty()) continue;
    had_.insert(one.signature);
    if (one.state == State::fixed || one.state == State::regressed) fixed_.insert(one.signature);
    if (!one.same_as.empty()) leaders_[one.signature] = one.same_as;
    const std::string kind = kind_key(one.subject, one.invariant, one.witness);
    by_kind_.emplace(kind, one.signature);
    if (is_provisional(one.cause) || one.signature_version < kSignatureVersion) {
      provisional_.emplace(kind, one.signature);
    } else {
      by_signature_.emplace(signature_of(one.subject, one.invariant, one.cause), one.signature);
    }
  }
}

CaseFinder::Match CaseFinder::match(const Evidence& evidence) const {
  const std::string signature = signature_of(evidence);
  const auto counted_toward = [&](const std::string& name) { return Match{leader_of(name), true}; };
  if (is_provisional(cause_of(evidence))) {
    const auto kin = by_kind_.find(kind_key(evidence));
    return kin == by_kind_.end() ? Match{signature} : counted_toward(kin->second);
  }
  if (evidence.is_minimal) {
    const auto split_off = by_signature_.find(
        signature_of(evidence.subject, evidence.exhibit.failure.invariant, finer_cause(evidence)));
    if (split_off != by_signature_.end()) return counted_toward(split_off->second);
  }
  if (const auto same = by_signature_.find(signature); same != by_signature_.end()) {
    return had(same->second) ? counted_toward(same->second) : Match{same->second};
  }
  const auto stand_in = provisional_.find(kind_key(evidence));
  return stand_in == provisional_.end() ? Match{signature}
                                        : Match{.name = stand_in->second, .replaces = true};
}

void CaseFinder::learn(const std::string& name, const Evidence& evidence) {
  by_kind_.emplace(kind_key(evidence), name);
  if (is_provisional(cause_of(evidence))) {
    provisional_.emplace(kind_key(evidence), name);
    return;
  }
  by_signature_.emplace(signature_of(evidence), name);
  std::erase_if(provisional_, [&](const auto& entry) { return entry.second == name; });
}

std::string CaseFinder::leader_of(const std::string& name) const {
  const auto leader = leaders_.find(name);
  return leader == leaders_.end() ? name : leader->second;
}

}  // namespace hullwalk::farm

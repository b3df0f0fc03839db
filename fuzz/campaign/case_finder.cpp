#include "campaign/case_finder.hpp"

#include <limits>
#include "rules/movement_rules.hpp"
#include "store/case_file.hpp"
#include "triage/grouping/signature.hpp"
#include "triage/policy.hpp"

namespace hullwalk::farm {
namespace {

std::string kind_key(const std::string& subject, const std::string& invariant,
                     const std::string& witness, std::string_view truth) {
  return subject + " " + invariant + " " + witness + " " + std::string(truth);
}

std::string kind_key(const std::string& subject, const Failure& failure) {
  return kind_key(subject, failure.invariant, failure.witness, failure.truth);
}

/// A case whose cause names no truth is of every truth.
template <class Value>
const Value* of_kind(const std::map<std::string, Value>& by_kind, const std::string& subject,
                     const Failure& failure) {
  auto found = by_kind.find(kind_key(subject, failure));
  if (found == by_kind.end())
    found = by_kind.find(kind_key(subject, failure.invariant, failure.witness, ""));
  return found == by_kind.end() ? nullptr : &found->second;
}

/// The one truth that a case of version 1 stands for; empty if it stands for all.
std::string_view truth_of_older(const Finding& finding) {
  if (!is_about_reaching(finding.witness)) return {};
  const CaseFile file = CaseFile::load(finding.file);
  const FailingScene failing{file.content.scenes.front(), file.origin.value_or(Origin{}).failure};
  if (failing.scene.query_count() == 0) return {};
  const auto* query = as<PathQuery>(failing.scene.statements[failing.failing_statement()]);
  if (query == nullptr) return {};
  Ground ground(failing.scene.size);
  for (std::size_t i = 0; i < failing.failing_statement(); ++i) {
    if (const auto* edit = as<Edit>(failing.scene.statements[i])) ground.apply(*edit);
  }
  const Traits traits;
  return kTruths[static_cast<std::size_t>(make_rules(ground, traits)->true_status(*query))];
}

}  // namespace

CaseFinder::CaseFinder(const std::vector<Finding>& cases) {
  for (const Finding& one : cases) {
    if (one.subject.empty()) continue;
    had_.insert(one.signature);
    if (one.state == State::fixed || one.state == State::regressed) fixed_.insert(one.signature);
    if (!one.same_as.empty()) leaders_[one.signature] = one.same_as;
    const std::string kind = kind_key(one.subject, one.invariant, one.witness, truth_in(one.cause));
    by_kind_.emplace(kind, one.signature);
    if (one.state == State::flaky)
      flaky_kinds_.insert(kind_key(one.subject, one.invariant, one.witness, ""));
    if (one.first_seen && one.state != State::fixed)
      latest_[kind] = std::max(latest_[kind], {one.first_seen->started, one.signature});
    if (const std::string shapeless = cause_of_any_shape(one.cause);
        !shapeless.empty() && !had_as_fixed(one.signature))
      by_any_shape_.emplace(kind_key(one.subject, one.invariant, shapeless, ""), one.signature);
    index_by_signature(one, kind);
  }
}

void CaseFinder::index_by_signature(const Finding& one, const std::string& kind) {
  std::string_view cause = one.cause;
  if (cause.ends_with(kVariation)) cause.remove_suffix(kVariation.size());
  const std::string signature = signature_of(one.subject, one.invariant, cause);
  if (is_provisional(one.cause) || one.signature_version == 0) {
    provisional_.emplace(kind, one.signature);
  } else if (one.signature_version == 1) {
    const bool has_truths = wrong_answers_of(one.subject) != WrongAnswers::expected;
    by_older_signature_.emplace(signature,
                                std::pair(one.signature, has_truths ? truth_of_older(one) : ""));
  } else {
    by_signature_.emplace(signature, one.signature);
  }
}

std::string CaseFinder::named(const Reproducer& reproducer, const std::string& cause) const {
  const std::string& invariant = reproducer.failing.failure.invariant;
  const auto same = by_signature_.find(signature_of(reproducer.subject, invariant, cause));
  if (same != by_signature_.end()) return same->second;
  // Version 1 did not tell that special case apart.
  const std::string as_then =
      without_truth(cause == kStartIsGoal ? cause_on_sight(reproducer) : cause);
  const auto older = by_older_signature_.find(signature_of(reproducer.subject, invariant, as_then));
  if (older == by_older_signature_.end()) return {};
  const auto& [name, truth] = older->second;
  return truth.empty() || truth_in(cause).empty() || truth == truth_in(cause) ? name : "";
}

CaseFinder::Match CaseFinder::match(const Reproducer& reproducer) const {
  const std::string signature = signature_of(reproducer);
  const Failure& failure = reproducer.failing.failure;
  const auto counted_toward = [&](const std::string& name) { return Match{leader_of(name), true}; };
  if (is_provisional(cause_of(reproducer))) {
    const std::string* kin = of_kind(by_kind_, reproducer.subject, failure);
    return kin == nullptr ? Match{signature} : counted_toward(*kin);
  }
  if (reproducer.is_minimal) {
    const std::string split_off = named(reproducer, finer_cause(reproducer));
    if (!split_off.empty()) return counted_toward(split_off);
  }
  if (const std::string same = named(reproducer, cause_of(reproducer)); !same.empty())
    return had(same) ? counted_toward(same) : Match{same};
  const std::string* stand_in = of_kind(provisional_, reproducer.subject, failure);
  return stand_in == nullptr || is_regression(cause_of(reproducer))
             ? Match{signature}
             : Match{.name = *stand_in, .replaces = true};
}

void CaseFinder::learn(const std::string& name, const Reproducer& reproducer) {
  const std::string kind = kind_key(reproducer.subject, reproducer.failing.failure);
  by_kind_.emplace(kind, name);
  if (is_provisional(cause_of(reproducer))) {
    provisional_.emplace(kind, name);
    return;
  }
  by_signature_.emplace(signature_of(reproducer), name);
  std::erase_if(provisional_, [&](const auto& entry) { return entry.second == name; });
}

std::string CaseFinder::leader_of(const std::string& name) const {
  const auto leader = leaders_.find(name);
  return leader == leaders_.end() ? name : leader->second;
}

std::string CaseFinder::in_another_shape(const Reproducer& reproducer) const {
  for (const bool needs_history : {true, reproducer.needs_history}) {
    const auto found =
        by_any_shape_.find(kind_key(reproducer.subject, reproducer.failing.failure.invariant,
                                    cause_of_any_shape(cause_of(reproducer), needs_history), ""));
    if (found != by_any_shape_.end()) return leader_of(found->second);
  }
  return {};
}

void CaseFinder::learn_variation(const std::string& name, const Reproducer& reproducer,
                                 const std::string& leader) {
  learn(name, reproducer);
  had_.insert(name);
  leaders_[name] = leader;
}

std::string CaseFinder::arisen_since(const std::string& subject, const Failure& failure,
                                     std::int64_t time) const {
  const auto* latest = of_kind(latest_, subject, failure);
  return latest != nullptr && latest->first > time ? leader_of(latest->second) : "";
}

void CaseFinder::note_arisen(const std::string& subject, const Failure& failure,
                             const std::string& name) {
  latest_[kind_key(subject, failure)] = {std::numeric_limits<std::int64_t>::max(), name};
}

bool CaseFinder::has_flaky(const std::string& subject, const Failure& failure) const {
  return flaky_kinds_.contains(kind_key(subject, failure.invariant, failure.witness, ""));
}

}  // namespace hullwalk::farm

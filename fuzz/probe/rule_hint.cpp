#include "probe/rule_hint.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include "invariants/checker.hpp"
#include "probe/probe.hpp"
#include "scene/trait_words.hpp"

namespace hullwalk::farm {
namespace {

struct RuleHabit {
  /// How the trait's word begins.
  std::string_view trait;
  std::string_view habit;
};

constexpr std::array<RuleHabit, 14> kRuleHabits{{
    {"moves=4", "moves in 4 directions"},
    {"moves=8", "moves in 8 directions"},
    {"moves=hex", "moves on hexes"},
    {"moves=any", "moves at any angle"},
    {"corners=never", "cuts no corner"},
    {"corners=one-free", "cuts corners where one side is free"},
    {"corners=always", "cuts corners"},
    {"diagonal=", "counts a diagonal otherwise"},
    {"price=mean", "pays for both cells of a step"},
    {"price=entered", "pays for the cell that it enters"},
    {"price=left", "pays for the cell that it leaves"},
    {"start-in-wall", "steps out of walls"},
    {"partial", "gives partial paths"},
    {"body=disc", "has round units"},
}};

std::string_view habit_of(std::string_view trait) {
  for (const RuleHabit& known : kRuleHabits) {
    if (trait.starts_with(known.trait)) return known.habit;
  }
  return {};
}

/// The rules that a probe finds, with those that go without saying spelled out.
std::vector<std::string> probed_rules(Subject& subject) {
  const std::string kept = kept_traits(probe_traits(subject, ProbeReach::greeted_features));
  const Traits found = read_traits(kept).traits;
  std::vector<std::string> rules;
  if (!found.moves_on_a_grid()) rules.emplace_back("moves=any");
  for (Words words(kept); !words.at_end();) {
    if (const std::string_view word = words.next(); !habit_of(word).empty())
      rules.emplace_back(word);
  }
  if (found.moves == Moves::eight && found.diagonal == kTrueDiagonal)
    rules.emplace_back("diagonal=1.41421356");
  return rules;
}

bool passes_with(const SubjectSpec& spec, const std::vector<std::string>& rules,
                 const std::vector<Scene>& scenes) {
  const Checker checker(
      spec.with_traits(fmt::format("{} {}", spec.more_traits, fmt::join(rules, " "))).start());
  return std::all_of(scenes.begin(), scenes.end(), [&](const Scene& scene) {
    return checker.applies(scene) && checker.check(scene, CheckDepth::thorough).failures.empty();
  });
}

}  // namespace

std::optional<RuleHint> find_rule_hint(const SubjectSpec& spec, const std::vector<Scene>& failing) {
  std::vector<std::string> rules = probed_rules(*spec.start().subject);
  if (!passes_with(spec, rules, failing)) return std::nullopt;
  // From the last, since a later rule such as `diagonal=` implies `moves=8` and would hide it.
  for (std::size_t i = rules.size(); i-- > 0;) {
    std::vector<std::string> fewer = rules;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    if (passes_with(spec, fewer, failing)) rules = std::move(fewer);
  }
  if (rules.empty()) return std::nullopt;
  std::vector<std::string_view> habits(rules.size());
  std::transform(rules.begin(), rules.end(), habits.begin(), habit_of);
  const std::string traits = fmt::format("{}", fmt::join(rules, " "));
  return RuleHint{traits, fmt::format("this subject {}; if that is meant, add {}",
                                      fmt::join(habits, " and "), traits)};
}

}  // namespace hullwalk::farm

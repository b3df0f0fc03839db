#include "probe/probe.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "base/errors.hpp"
#include "invariants/failure.hpp"
#include "probe/plain_scenes.hpp"
#include "probe/trials.hpp"
#include "scene/trait_words.hpp"

namespace hullwalk::farm {
namespace {

using Candidates = std::vector<std::string>;

// Until these two are looked into, they are allowed.
constexpr std::string_view kAllowances = "start-in-wall partial";

std::string tally_of(const Score& score) {
  return score.failures == 0 ? fmt::format("all {} answers keep it", score.answers)
                             : fmt::format("{} of {} answers break it; {}", score.failures,
                                           score.answers, score.example);
}

class TraitProbe {
 public:
  TraitProbe(Subject& subject, ProbeReach reach)
      : subject_(subject),
        greeted_(subject.traits()),
        reach_(reach),
        walls_(subject, scenes_of_walls(greeted_.size)) {
    if (walls_.count(PathStatus::reached) == 0) {
      throw InputError(
          fmt::format("{} reached no goal in plain scenes, so they tell nothing of its rules; {}",
                      subject.name(), walls_.score({}).example));
    }
  }

  std::vector<Evidence> run() {
    find_moves();
    find_start_in_wall();
    find_answer_without_a_path();
    for (const TraitFlag feature : {&Traits::edits, &Traits::terrain}) try_feature(feature, {""});
    if (traits_with("").moves_on_a_grid()) {
      find_lengths_on_a_grid();
    } else {
      try_free_features();
      find_lengths_at_any_angle();
    }
    keep_what_is_not_tried();
    return std::move(evidence_);
  }

 private:
  Traits traits_with(std::string_view more) const {
    return read_traits(fmt::format("{} {}", kept_traits(evidence_), more)).traits;
  }

  /// A later value of a trait takes the place of an earlier one.
  void keep(std::string_view traits, const std::string& observation) {
    for (Words words(traits); !words.at_end();) {
      const std::string trait(words.next());
      const std::string name = trait.substr(0, trait.find('=')) + "=";
      std::erase_if(evidence_, [&](const Evidence& old) {
        return old.is_kept && old.trait.starts_with(name);
      });
      evidence_.push_back({trait, true, observation});
    }
  }

  std::vector<Score> scores_of(const Trials& trials, const Candidates& candidates,
                               std::string_view allowances = {}, std::string_view only = {}) const {
    std::vector<Score> scores;
    for (const std::string& words : candidates)
      scores.push_back(trials.score(traits_with(fmt::format("{} {}", words, allowances)), only));
    return scores;
  }

  /// Keeps the strictest candidate that explains the answers, and shows the next stricter one.
  void choose(const Candidates& candidates, const std::vector<Score>& scores) {
    const std::size_t best = first_of_the_best(scores);
    keep(candidates[best], tally_of(scores[best]));
    if (best == 0) return;
    const auto nearest =
        std::min_element(scores.begin(), scores.begin() + static_cast<std::ptrdiff_t>(best),
                         [](const Score& a, const Score& b) { return a.failures < b.failures; });
    const std::string& stricter = candidates[static_cast<std::size_t>(nearest - scores.begin())];
    evidence_.push_back({stricter.empty() ? "tolerance=0" : stricter, false, tally_of(*nearest)});
  }

  /// A few plain scenes cannot show that a subject needs less than it has asked for.
  Candidates tolerances_after(const std::string& words) const {
    const Coord least = std::max(greeted_.tolerance, traits_with("").tolerance);
    Candidates candidates;
    for (const Coord tolerance : {least, kCell / 1000 + 1, kCell / 100, kCell / 10 + 1}) {
      if (tolerance >= std::max<Coord>(least, 1))
        candidates.push_back(
            fmt::format("{}{}tolerance={}", words, words.empty() ? "" : " ", decimal(tolerance)));
    }
    return candidates;
  }

  void find_moves() {
    Candidates candidates{"moves=4"};
    for (const std::string_view layout :
         std::span(kMovesNames).subspan(static_cast<std::size_t>(Moves::hex_odd_r)))
      candidates.push_back(fmt::format("moves={}", layout));
    for (const std::string_view corners : kCornersNames)
      candidates.push_back(fmt::format("moves=8 corners={}", corners));
    candidates.emplace_back();
    for (const std::string& words : tolerances_after("")) candidates.push_back(words);
    choose(candidates, scores_of(walls_, candidates, kAllowances, invariant::kPathValid));
  }

  void find_start_in_wall() {
    const std::vector<Score> scores = scores_of(walls_, {"", "start-in-wall"}, "partial");
    if (first_of_the_best(scores) == 1) {
      return keep("start-in-wall",
                  fmt::format("{} answers from a blocked cell are right only with it",
                              scores[0].failures - scores[1].failures));
    }
    evidence_.push_back({"start-in-wall", false,
                         fmt::format("it needs no such leave, and answers 'blocked' {} times",
                                     walls_.count(PathStatus::blocked))});
  }

  void find_answer_without_a_path() {
    if (walls_.count(PathStatus::nearest) == 0) {
      evidence_.push_back(
          {"nearest", false,
           fmt::format("it answers 'none' {} times", walls_.count(PathStatus::none))});
      return;
    }
    const Candidates candidates{"nearest", "partial"};
    choose(candidates, scores_of(walls_, candidates));
  }

  /// The first variant under which every answer is right is kept with it.
  void try_feature(TraitFlag feature, const Candidates& variants) {
    if (reach_ == ProbeReach::greeted_features && !(greeted_.*feature)) return;
    const Trials trials(subject_, scenes_needing(feature));
    const std::vector<Score> scores = scores_of(trials, variants, name_of(feature));
    if (scores.front().answers == 0)
      return keep(greeted_.*feature ? name_of(feature) : "", kNotTried);
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if (scores[i].failures > 0) continue;
      keep(name_of(feature),
           fmt::format("all {} answers that need it are right", scores[i].answers));
      return keep(variants[i], "without it, " + tally_of(scores.front()));
    }
    evidence_.push_back({name_of(feature), false, scores.front().example});
  }

  void try_free_features() {
    const auto as_it_is_or = [&](const Candidates& shapes) {
      Candidates variants{""};
      for (const std::string& shape : shapes) {
        for (const std::string& words : tolerances_after(shape)) variants.push_back(words);
      }
      return variants;
    };
    try_feature(&Traits::anywhere, as_it_is_or({""}));
    try_feature(&Traits::radius, as_it_is_or({"", "body=disc"}));
    if (!traits_with("").anywhere) return;
    for (const TraitFlag feature : {&Traits::rects, &Traits::polygons})
      try_feature(feature, as_it_is_or({""}));
  }

  /// An estimate that is too high also favours diagonals, so only optimal paths tell their length.
  void find_diagonal(const Trials& trials) {
    Candidates lengths{"",          "diagonal=1", "diagonal=1.5", "diagonal=1.4", "diagonal=1.41",
                       "diagonal=2"};
    for (const char* rare : {"1.1", "1.2", "1.25", "1.3", "1.6", "1.7", "1.75", "1.8"})
      lengths.push_back(fmt::format("diagonal={}", rare));
    const std::vector<Score> scores = scores_of(trials, lengths, "optimal=1", kOptimal);
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if (scores[i].failures == 0)
        return keep(lengths[i], "with the root of two, " + tally_of(scores.front()));
    }
    evidence_.push_back(
        {"diagonal=", false, "no length makes its paths optimal, so give the one that it uses"});
  }

  void find_price(const Trials& priced) {
    const Candidates prices{"price=mean", "price=entered", "price=left"};
    const std::vector<Score> scores = scores_of(priced, prices, "optimal=1", kOptimal);
    const std::size_t best = first_of_the_best(scores);
    const std::size_t next_best =
        std::min(scores[(best + 1) % 3].failures, scores[(best + 2) % 3].failures);
    if (3 * scores[best].failures <= 2 * next_best) return choose(prices, scores);
    evidence_.push_back(
        {"price=", false, "none fits its paths clearly best, so give the one that it uses"});
  }

  void find_lengths_on_a_grid() {
    Trials all = walls_;
    if (traits_with("").moves == Moves::eight) {
      all.add(Trials(subject_, scenes_of_forks()));
      find_diagonal(all);
    }
    if (traits_with("").terrain) {
      const Trials priced(subject_, scenes_of_costs(greeted_.size));
      all.add(priced);
      // Where all steps are equally long, the three prices choose the same paths.
      if (traits_with("").moves == Moves::eight) find_price(priced);
    }
    if (try_promise("optimal=1", all, kOptimal)) return;
    for (const char* factor : {"1.05", "1.1", "1.25", "1.5", "2", "3", "5"}) {
      if (all.score(traits_with(fmt::format("optimal={}", factor)), kOptimal).failures > 0)
        continue;
      evidence_.back().observation +=
          fmt::format(". All are within optimal={}, but a sample proves no such bound", factor);
      break;
    }
  }

  void find_lengths_at_any_angle() {
    // Dear ground and `smooth=off` bend paths elsewhere, and these scenes have neither.
    if (!greeted_.routes && !traits_with("").terrain) try_promise("taut", walls_, "path.taut");
    try_promise("shortest", walls_, "path.shortest");
  }

  bool try_promise(const std::string& trait, const Trials& trials, std::string_view invariant) {
    const Score score = trials.score(traits_with(trait), invariant);
    evidence_.push_back({trait, score.failures == 0, tally_of(score)});
    return score.failures == 0;
  }

  void keep_what_is_not_tried() {
    const Traits found = traits_with("");
    if (!found.moves_on_a_grid()) {
      for (const TraitFlag flag : {&Traits::from, &Traits::limits, &Traits::ranges, &Traits::routes,
                                   &Traits::ferries, &Traits::crowd, &Traits::convex_hulls}) {
        if (greeted_.*flag) keep(name_of(flag), kNotTried);
      }
    }
    if (greeted_.tolerance > found.tolerance)
      keep("tolerance=" + decimal(greeted_.tolerance), kNotTried);
    if (greeted_.size != found.size) keep("size=" + decimal(greeted_.size), kNotTried);
    if (!greeted_.floats.empty()) keep("floats=" + greeted_.floats, kNotTried);
  }

  static constexpr const char* kNotTried = "its greeting says so, and the probe does not try it";
  static constexpr std::string_view kOptimal = "path.optimal";

  Subject& subject_;
  Traits greeted_;
  ProbeReach reach_;
  Trials walls_;
  std::vector<Evidence> evidence_;
};

}  // namespace

std::vector<Evidence> probe_traits(Subject& subject, ProbeReach reach) {
  return TraitProbe(subject, reach).run();
}

std::string kept_traits(const std::vector<Evidence>& evidence) {
  std::string text;
  for (const Evidence& one : evidence) {
    if (one.is_kept) text.append(text.empty() ? "" : " ").append(one.trait);
  }
  return text;
}

}  // namespace hullwalk::farm

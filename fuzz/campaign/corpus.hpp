#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "campaign/lineup.hpp"
#include "project/project.hpp"
#include "store/home.hpp"
#include "store/records.hpp"
#include "triage/fuzz_target.hpp"

namespace hullwalk::farm {

struct CorpusStats {
  std::size_t seeds = 0;
  std::size_t grown = 0;
  std::uintmax_t bytes = 0;
  /// The edges that libFuzzer sees them cover; zero if one of them stops the target.
  std::uint64_t edges = 0;
};

/// A libFuzzer program, ours or a user's, whose corpus is in a home.
struct CorpusTarget {
  /// Its inputs are in corpus/NAME.
  std::string name;
  std::filesystem::path program;
  /// What is added to its subject's greeting.
  std::string traits{};
  /// Where it starts; empty if that does not matter.
  std::filesystem::path folder{};
  bool takes_scenes = false;
};

CorpusTarget corpus_target(const FuzzTarget& target);
/// The subjects that have a libFuzzer target, and the plain libFuzzer targets.
std::vector<CorpusTarget> corpus_targets(const Lineup& lineup);

// All of these run the target, and throw InputError if it is not built. An input that stops it goes
// to the home's artifacts, for triage.

CorpusStats corpus_stats(const Home& home, const CorpusTarget& target);
/// Removes the grown inputs that add no coverage to the others and the seeds.
void prune_corpus(const Home& home, const CorpusTarget& target);
/// Moves into corpus/ the fewest and smallest grown inputs that cover the edges which the seeds
/// miss.
void promote_corpus(const Home& home, const CorpusTarget& target);

}  // namespace hullwalk::farm

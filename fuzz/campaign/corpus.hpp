#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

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

// All of these run the target, and throw InputError if it is not built. An input that stops it goes
// to the home's artifacts, for triage.

CorpusStats corpus_stats(const Home& home, const FuzzTarget& target);
/// Removes the grown inputs that add no coverage to the others and the seeds.
void prune_corpus(const Home& home, const FuzzTarget& target);
/// Moves into corpus/ the fewest and smallest grown inputs that cover the edges which the seeds
/// miss.
void promote_corpus(const Home& home, const FuzzTarget& target);

struct FileCoverage {
  /// From the repository's root, such as engine/src/world/ray.hpp.
  std::string file;
  Share lines{};
  Share branches{};
};

/// Which of the engine's source the scenes of the corpus reach, by llvm-cov.
std::vector<FileCoverage> source_coverage(const Home& home);

}  // namespace hullwalk::farm

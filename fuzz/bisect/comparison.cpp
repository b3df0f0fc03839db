#include "bisect/comparison.hpp"

#include <algorithm>
#include <set>

namespace hullwalk::farm {

const Sheet& Comparison::reference() const {
  std::map<std::string, int> votes;
  for (const Sheet& sheet : sheets) ++votes[sheet.hash];
  // Between two cells, the one that is right is the reference.
  return *std::min_element(sheets.begin(), sheets.end(), [&](const Sheet& a, const Sheet& b) {
    return std::pair(-votes[a.hash], a.failures > 0) < std::pair(-votes[b.hash], b.failures > 0);
  });
}

const Sheet* Comparison::in_cell(const std::string& cell) const {
  const auto found = std::find_if(sheets.begin(), sheets.end(),
                                  [&](const Sheet& sheet) { return sheet.cell == cell; });
  return found == sheets.end() ? nullptr : &*found;
}

std::vector<const Sheet*> Comparison::distinct() const {
  std::set<std::string> seen;
  std::vector<const Sheet*> firsts;
  for (const Sheet& sheet : sheets) {
    if (seen.insert(sheet.hash).second) firsts.push_back(&sheet);
  }
  return firsts;
}

std::optional<Place> first_difference(const Sheet& ours, const Sheet& theirs) {
  for (std::size_t i = 0; i < std::min(ours.markings.size(), theirs.markings.size()); ++i) {
    if (ours.markings[i] == theirs.markings[i]) continue;
    const std::vector<std::uint64_t>& a = ours.markings[i]->answers;
    const std::vector<std::uint64_t>& b = theirs.markings[i]->answers;
    const auto parting = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first;
    return Place{i, static_cast<std::size_t>(parting - a.begin())};
  }
  return std::nullopt;
}

}  // namespace hullwalk::farm

#include "bisect/hindrance.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <sstream>

namespace hullwalk::farm {
namespace {

bool is_present(const std::string& need) {
  if (need.find('/') != std::string::npos) return ::access(need.c_str(), F_OK) == 0;
  const char* path = std::getenv("PATH");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (::access((std::filesystem::path(folder) / need).c_str(), X_OK) == 0) return true;
  }
  return false;
}

bool processor_has(const std::string& feature) {
  static const std::set<std::string> words = [] {
    std::ifstream file("/proc/cpuinfo");
    return std::set<std::string>(std::istream_iterator<std::string>(file), {});
  }();
  return feature.empty() || words.contains(feature);
}

}  // namespace

std::optional<Hindrance> hindrance_of(const Matrix& matrix, const Cell& cell) {
  const Toolchain* toolchain = matrix.toolchain_of(cell);
  if (toolchain == nullptr)
    return Hindrance{true, fmt::format("there is no {} for {}", cell.compiler, cell.target)};
  std::vector<std::string> features{toolchain->cpu};
  for (const Rule& rule : matrix.rules) {
    if (!rule.applies_to(cell)) continue;
    if (!rule.impossible.empty()) return Hindrance{true, rule.impossible};
    features.push_back(rule.cpu);
  }
  for (const std::string& feature : features) {
    if (!processor_has(feature)) return Hindrance{false, "this processor lacks " + feature};
  }
  std::set<std::string> packages;
  for (const Needs* needs : {&matrix.recipe.needs, &toolchain->needs}) {
    for (const auto& [need, package] : *needs) {
      if (!is_present(need)) packages.insert(package);
    }
  }
  if (packages.empty()) return std::nullopt;
  return Hindrance{false, fmt::format("install {}", fmt::join(packages, " ")), packages};
}

}  // namespace hullwalk::farm

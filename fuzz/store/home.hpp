#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hullwalk::farm {

/// The folder that a farm works in. An empty one will do.
struct Home {
  std::filesystem::path root;

  // These belong in git.
  std::filesystem::path regressions() const { return root / "regressions"; }
  std::filesystem::path corpus() const { return root / "corpus"; }

  std::filesystem::path project_file() const { return root / "hullwalk.toml"; }

  // These do not.
  std::filesystem::path state() const { return root / ".hullwalk"; }
  std::filesystem::path database() const { return state() / "farm.db"; }
  std::filesystem::path report() const { return state() / "report"; }
  std::filesystem::path pictures() const { return state() / "pictures"; }
  std::filesystem::path grown_corpus() const { return state() / "corpus"; }
  std::filesystem::path artifacts() const { return state() / "artifacts"; }
};

/// The files in a folder and below it, sorted, without hidden ones. None if there is no folder.
std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder,
                                               const std::string& extension = {});

/// Throws InputError if some part of it is not what it should be, or cannot be read.
void require_sound(const Home& home);
/// The first part of it that the farm must write and cannot; empty if there is none.
std::filesystem::path read_only_part(const Home& home);

}  // namespace hullwalk::farm

#pragma once

#include <filesystem>

#include "store/store.hpp"

namespace hullwalk::farm {

struct ReportFiles {
  std::filesystem::path html;
  std::filesystem::path junit;
  std::filesystem::path markdown;
};

/// Into the home's own report folder, unless another is given.
ReportFiles write_report(const Store& store, std::filesystem::path folder = {});

}  // namespace hullwalk::farm

#pragma once

#include <string>

#include "hullwalk/walk.hpp"

namespace hullwalk::detail {

struct ReproducerOptions {
  std::optional<Fixed> search_margin{};
  std::optional<std::uint64_t> work_budget{};
  std::optional<bool> smooth{};
  bool with_rects = true;
  /// For a rendezvous.
  const Query* transport = nullptr;
};

/// The world and the query as a scene file.
std::string write_reproducer(const World& world, const Query& query,
                             const ReproducerOptions& options);

}  // namespace hullwalk::detail

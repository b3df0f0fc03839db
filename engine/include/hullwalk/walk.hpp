#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "hullwalk/path.hpp"
#include "hullwalk/world.hpp"

namespace hullwalk {

/// The engine caught itself in a wrong result.
struct SelfCheckFailure {
  /// A stable id, such as "hull-turns".
  std::string_view check;
  /// A scene file that reproduces the failure.
  std::string scene;
};

struct WalkOptions {
  /// Search only the box round start and goal, widened by this much, and then once more with the
  /// margin doubled. Above 0 and at most 4096 cells. Unset, the walk is complete.
  std::optional<Fixed> search_margin{};
  /// Give up rather than spend more steps than this.
  std::optional<std::uint64_t> work_budget{};
  /// Check every hull and the finished path.
  bool verify = true;
  /// Gets each outline as it is closed: grown coordinates, the obstacle on the right. An outline
  /// that meets the fence round the search area runs along it.
  std::function<void(std::span<const Point>)> on_hull{};
  std::function<void(const SelfCheckFailure&)> on_failure{};
};

/// The edge walk: an exact, taut, any-angle path among cells and free rectangles.
/// A walker holds only scratch memory. Keep one for each thread.
class Walker {
 public:
  Walker();
  Walker(Walker&& other) noexcept;
  Walker& operator=(Walker&& other) noexcept;
  ~Walker();

  /// The result stays valid until this walker's next query.
  const Path& find_path(const World& world, const Query& query, const WalkOptions& options = {});

 private:
  struct Scratch;
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace hullwalk

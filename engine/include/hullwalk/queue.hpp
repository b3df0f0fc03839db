#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "hullwalk/jobs.hpp"
#include "hullwalk/router.hpp"

namespace hullwalk {

/// Names a request until it is delivered or cancelled. A default ticket is never valid.
struct Ticket {
  std::uint32_t slot = 0;
  std::uint32_t generation = 0;

  friend constexpr bool operator==(Ticket, Ticket) = default;
};

struct Delivery {
  Ticket ticket;
  /// The status and points that Router::find_path gives in the world as it is on this tick.
  Path path;
};

struct QueueOptions {
  /// In the steps of Path::work. A search pauses when they are spent. Smoothing and detours cannot
  /// pause: what they overdraw, later ticks pay back.
  std::uint64_t work_per_tick = 20'000;
  Parallelism parallelism{};
};

/// Requests for paths, served within a budget each tick. What is delivered, and on which tick,
/// follows from the calls alone.
class RouteQueue {
 public:
  /// The world must outlive the queue, and may be edited between ticks.
  explicit RouteQueue(const World& world, const QueueOptions& options = {});
  RouteQueue(RouteQueue&& other) noexcept;
  RouteQueue& operator=(RouteQueue&& other) noexcept;
  ~RouteQueue();

  /// Higher priorities are served first, and equal ones in their order. `on_failure` may be called
  /// on any thread.
  Result<Ticket> submit(const Query& query, const RouteOptions& options = {},
                        std::int32_t priority = 0);
  Error cancel(Ticket ticket);

  /// Spends one tick's work. The deliveries stay valid until the next tick.
  std::span<const Delivery> tick();

  std::size_t pending() const;
  /// In all ticks so far.
  std::uint64_t work_spent() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace hullwalk

#include "route/worker_pool.hpp"

#include "geometry/threads.hpp"

#if HULLWALK_HAS_THREADS
#include <algorithm>
#include <condition_variable>
#include <thread>
#include <vector>
#endif

namespace hullwalk::detail {

#if HULLWALK_HAS_THREADS
class WorkerPool::Threads {
 public:
  explicit Threads(std::size_t count) {
    constexpr std::size_t kMostThreads = 256;
    while (helpers_.size() + 1 < std::min(count, kMostThreads))
      helpers_.emplace_back([this] { help(); });
  }
  Threads(const Threads&) = delete;
  Threads& operator=(const Threads&) = delete;

  ~Threads() {
    {
      const Lock lock(mutex_);
      is_closing_ = true;
    }
    has_work_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
  }

  void run(std::size_t count, const std::function<void(std::size_t)>& job) {
    std::unique_lock lock(mutex_);
    job_ = &job;
    unclaimed_ = unfinished_ = count;
    has_work_.notify_all();
    work(lock);
    is_done_.wait(lock, [this] { return unfinished_ == 0; });
  }

 private:
  void work(std::unique_lock<Mutex>& lock) {
    while (unclaimed_ > 0) {
      const std::size_t index = --unclaimed_;
      lock.unlock();
      (*job_)(index);
      lock.lock();
      if (--unfinished_ == 0) is_done_.notify_one();
    }
  }

  void help() {
    std::unique_lock lock(mutex_);
    while (!is_closing_) {
      work(lock);
      has_work_.wait(lock, [this] { return is_closing_ || unclaimed_ > 0; });
    }
  }

  Mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable is_done_;
  const std::function<void(std::size_t)>* job_ = nullptr;
  std::size_t unclaimed_ = 0;
  std::size_t unfinished_ = 0;
  bool is_closing_ = false;
  std::vector<std::thread> helpers_;
};
#else
class WorkerPool::Threads {
 public:
  explicit Threads(std::size_t /*count*/) {}

  static void run(std::size_t count, const std::function<void(std::size_t)>& job) {
    for (std::size_t i = 0; i < count; ++i) job(i);
  }
};
#endif

WorkerPool::WorkerPool(const Parallelism& parallelism) : job_system_(parallelism.job_system) {
  if (!job_system_ && parallelism.threads > 1)
    threads_ = std::make_unique<Threads>(parallelism.threads);
}

WorkerPool::~WorkerPool() = default;

void WorkerPool::run(std::size_t count, const std::function<void(std::size_t)>& job) {
  if (count > 1 && job_system_) return job_system_(count, job);
  if (count > 1 && threads_) return threads_->run(count, job);
  for (std::size_t i = 0; i < count; ++i) job(i);
}

}  // namespace hullwalk::detail

#include "base/worker_pool.hpp"

#include "base/threads.hpp"

#if HULLWALK_HAS_THREADS
#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <thread>
#include <utility>
#include <vector>
#endif

namespace hullwalk::detail {

#if HULLWALK_HAS_THREADS
class WorkerPool::Threads {
 public:
  Threads() = default;
  Threads(const Threads&) = delete;
  Threads& operator=(const Threads&) = delete;

  ~Threads() {
    {
      const Lock lock(mutex_);
      is_closing_ = true;
    }
    has_work_.notify_all();
    for (std::thread& worker : workers_) worker.join();
  }

  /// This is separate from the constructor so that, if one thread fails to start, the destructor
  /// still joins the others.
  void start(std::size_t count) {
    while (workers_.size() + 1 < std::min(count, kMaxThreads))
      workers_.emplace_back([this] { worker_loop(); });
  }

  void run(std::size_t count, const std::function<void(std::size_t)>& job) {
    std::unique_lock lock(mutex_);
    job_ = &job;
    first_unclaimed_ = 0;
    unclaimed_ = unfinished_ = count;
    has_work_.notify_all();
    run_unclaimed_jobs(lock, true);
    wait(lock, is_done_, [this] { return unfinished_ == 0; });
    if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
  }

 private:
  /// Polls before it sleeps. The stages of a tick follow each other faster than a thread wakes.
  template <class Condition>
  static void wait(std::unique_lock<Mutex>& lock, std::condition_variable& signal,
                   const Condition& is_met) {
    constexpr int kPolls = 256;
    lock.unlock();
    for (int poll = 0; poll < kPolls && !is_met(); ++poll) std::this_thread::yield();
    lock.lock();
    signal.wait(lock, is_met);
  }
  /// Returns what the job throws, such as bad_alloc, so that run() can rethrow it to its caller.
  std::exception_ptr run_job(std::size_t index) const {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
      (*job_)(index);
    } catch (...) {
      return std::current_exception();
    }
#else
    (*job_)(index);
#endif
    return nullptr;
  }

  /// The caller takes jobs from the front and the workers from the back, so that each finds much of
  /// its data in its own cache on the next run.
  void run_unclaimed_jobs(std::unique_lock<Mutex>& lock, bool from_the_front) {
    while (unclaimed_ > 0) {
      const std::size_t left = --unclaimed_;
      const std::size_t index = from_the_front ? first_unclaimed_++ : first_unclaimed_ + left;
      lock.unlock();
      const std::exception_ptr thrown = run_job(index);
      lock.lock();
      if (thrown) thrown_ = thrown;
      if (--unfinished_ == 0) is_done_.notify_one();
    }
  }

  void worker_loop() {
    std::unique_lock lock(mutex_);
    while (!is_closing_) {
      run_unclaimed_jobs(lock, false);
      wait(lock, has_work_, [this] { return is_closing_ || unclaimed_ > 0; });
    }
  }

  Mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable is_done_;
  const std::function<void(std::size_t)>* job_ = nullptr;
  std::size_t first_unclaimed_ = 0;
  /// These change only under the mutex, and are atomic so that wait() can poll them.
  std::atomic<std::size_t> unclaimed_{0};
  std::atomic<std::size_t> unfinished_{0};
  std::atomic<bool> is_closing_{false};
  std::exception_ptr thrown_;

  std::vector<std::thread> workers_;
};
#else
class WorkerPool::Threads {};
#endif

WorkerPool::WorkerPool(const Parallelism& parallelism) : job_system_(parallelism.job_system) {
#if HULLWALK_HAS_THREADS
  if (job_system_ || parallelism.threads < 2) return;
  threads_ = std::make_unique<Threads>();
  threads_->start(parallelism.threads);
#endif
}

WorkerPool::~WorkerPool() = default;

void WorkerPool::run(std::size_t count, const std::function<void(std::size_t)>& job) {
  if (count > 1 && job_system_) return job_system_(count, job);
#if HULLWALK_HAS_THREADS
  if (count > 1 && threads_) return threads_->run(count, job);
#endif
  for (std::size_t i = 0; i < count; ++i) job(i);
}

}  // namespace hullwalk::detail

#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <set>
#include "invariants/checker.hpp"
#include "store/store.hpp"

namespace hullwalk::farm {

/// A scene as one subject has just answered it.
struct PlayedScene {
  Verdict verdict;
  /// A hash of each answer.
  std::vector<std::uint32_t> answers;
};

PlayedScene play_scene(const Checker& checker, const Scene& scene, CheckDepth depth,
                       Clock::time_point deadline = Clock::time_point::max());

/// A bounded, varied sample of the inputs that each subject has passed. If one of them fails, the
/// subject has changed for the worse, however much the failure looks like a known one. It is kept
/// only for subjects whose failures can become known. Thread-safe.
class PassedSample {
 public:
  /// `now` is when the present run began.
  PassedSample(const Store& store, std::int64_t now);

  /// Sets `passed_at` in the failures of queries that the subject once answered otherwise, and
  /// rightly.
  void mark_regressions(const std::string& subject, const Scene& scene, PlayedScene& played) const;
  /// Brings the scene's entry up to date, or adds one if there is room for its kind. Call it once
  /// the failures are filed.
  void record(const std::string& subject, const std::string& driver, const Scene& scene,
              const PlayedScene& played);

  /// Leaves out the failures of queries that also failed when the input was last played.
  void drop_old_failures(const std::string& subject, const Scene& scene, Verdict& verdict) const;

  /// Whether this run has found the subject unchanged, on many earlier inputs that have the
  /// features of this scene. A fault of those features would then have shown before.
  bool vouches_for(const std::string& subject, const Scene& scene) const;

  bool has_unplayed(const std::string& subject) const;
  /// Those that have waited longest come first, and of those the shortest. Empty at the end.
  std::string next_unplayed(const std::string& subject);

  void save(Store& store);

 private:
  struct OfSubject {
    std::map<std::string, PassedInput> by_digest;
    /// Digests.
    std::map<std::string, std::set<std::string>> by_stratum;
    std::deque<std::string> unplayed;
    std::set<std::string> changed;
    std::size_t bytes = 0;
    /// Of the earlier inputs played in this run, by tag. The empty tag counts them all.
    std::map<std::string_view, std::size_t> replayed;
    bool answers_otherwise = false;

    bool is_full() const;
    const std::set<std::string>& largest_stratum() const;
    void add(PassedInput input);
  };

  void evict(OfSubject& sample);
  std::optional<PassedInput> earlier(const std::string& subject, const Scene& scene) const;

  mutable std::mutex mutex_;
  std::int64_t now_;
  std::map<std::string, OfSubject> subjects_;
  std::vector<PassedInput> dropped_;
};

}  // namespace hullwalk::farm

#include "triage/byte_minimizer.hpp"

#include <utility>

#include "base/errors.hpp"

namespace hullwalk::farm {

bool minimize_bytes(std::string& bytes, const std::function<bool(const std::string&)>& still_fails,
                    Clock::time_point deadline) {
  // From the end, since what a program never reads mostly lies there.
  const auto remove_runs = [&](std::size_t length) {
    const std::size_t before = bytes.size();
    for (std::size_t end = before; end >= length && Clock::now() < deadline; end -= length) {
      std::string shorter = std::string(bytes).erase(end - length, length);
      if (still_fails(shorter)) bytes = std::move(shorter);
    }
    return bytes.size() < before;
  };
  try {
    for (std::size_t length = (bytes.size() + 1) / 2; length > 1; length = (length + 1) / 2)
      remove_runs(length);
    while (remove_runs(1)) {
    }
  } catch (const Interrupted&) {
    return false;
  }
  return Clock::now() < deadline;
}

}  // namespace hullwalk::farm

#include "oracles/breakdown.hpp"

#include <string>

#include "oracles/crash_cause.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {

MaybeFailure check_breakdown(const Answer& answer) {
  MaybeFailure failure;
  switch (answer.reply) {
    case Reply::error:
      for (const std::string_view id : invariant::kSelfReported) {
        if (Words(answer.text).next() != id) continue;
        const std::string witness = gist(answer.text.substr(id.size()));
        return Failure(id, witness, "the engine is at odds with itself: " + witness);
      }
      return Failure(invariant::kSubjectError, gist(answer.text),
                     "the subject answered with the error " + in_quotes(answer.text));
    case Reply::crash:
      failure = Failure(invariant::kSubjectCrash, crash_cause(answer.text, answer.log),
                        "the subject crashed: " + answer.text);
      break;
    case Reply::hang: failure = Failure(invariant::kSubjectHang, "silent", answer.text); break;
    case Reply::garbage:
      // What follows the colon is the subject's own text, which may differ every time.
      failure = Failure(invariant::kSubjectProtocol,
                        gist(answer.text.substr(0, answer.text.find_first_of(":,'"))),
                        "the subject broke the protocol: " + answer.text);
      break;
    default: return std::nullopt;
  }
  failure->log = answer.log;
  return failure;
}

}  // namespace hullwalk::farm

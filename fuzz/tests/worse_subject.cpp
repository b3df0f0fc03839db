// An outside subject for the tests of `compare` and of promises: one of the engine's planners, with
// a planted fault that leaves every answer legal and only makes it worse.
//
//   worse-subject PLANNER FAULT

#include <algorithm>
#include <string>

#include "subjects/builtin.hpp"
#include "subjects/protocol/server.hpp"

namespace hullwalk::farm {
namespace {

class WorseSubject final : public InProcessSubject {
 public:
  WorseSubject(const BuiltinSubject& planner, std::string fault)
      : engine_(planner.create(planner, {.checks_determinism = false})), fault_(std::move(fault)) {}

  const std::string& name() const override { return name_; }
  const Traits& traits() const override { return engine_->traits(); }

  void begin(Vec size) override { engine_->begin(size); }
  bool apply(const Edit& edit) override { return engine_->apply(edit); }

  Answer find_path(const PathQuery& asked) override {
    PathQuery query = asked;
    if (fault_ == "ignores-costs") query.costs = flattened(query.costs);
    if (fault_ == "unsmoothed") query.smooth = false;
    if (fault_ == "walks-past-range") query.range = 0;
    if (fault_ == "keeps-its-distance")
      query.radius = std::min(query.radius + kCell, kLargestRadius);
    if (fault_ == "heads-for-a-corner") query.to.reset();
    Answer answer = engine_->find_path(query);
    return query == asked || (answer.has_status(PathStatus::reached) && !asked.from)
               ? answer
               : engine_->find_path(asked);
  }

  void obey(const Command& told) override {
    Command command = told;
    if (auto* unit = std::get_if<AddUnit>(&command)) {
      if (fault_ == "half-speed") unit->speed = std::max(unit->speed / 2, kLeastSpeed);
      if (fault_ == "a-little-slower") unit->speed = std::max(unit->speed * 7 / 8, kLeastSpeed);
      if (fault_ == "ignores-costs") unit->costs = flattened(unit->costs);
    }
    auto* order = std::get_if<MoveUnits>(&command);
    if (order != nullptr && fault_ == "ignores-formations") order->shape = MoveUnits::Shape::loose;
    // This one is no fault: the crowd is as good, and soon goes its own way.
    if (order != nullptr && fault_ == "diverges" && order->units.size() > 1 && order->goal.x > 0)
      order->goal.x -= 1;
    if (order == nullptr || fault_ != "orders-one-by-one" ||
        order->shape != MoveUnits::Shape::loose)
      return engine_->obey(command);
    for (const std::uint32_t unit : order->units)
      engine_->obey(MoveUnits{{unit}, order->goal, order->shape});
  }

  Answer tick(const Tick& tick, const ReportSink& sink) override {
    return engine_->tick(tick, sink);
  }

 private:
  static Costs flattened(Costs costs) {
    for (const auto& [kind, cost] : costs.passable()) costs.set(kind, 1);
    return costs;
  }

  std::string name_ = "sample";
  std::unique_ptr<InProcessSubject> engine_;
  std::string fault_;
};

}  // namespace
}  // namespace hullwalk::farm

int main(int argc, char** argv) {
  namespace farm = hullwalk::farm;
  const farm::BuiltinSubject* planner = argc == 3 ? farm::find_planner(argv[1]) : nullptr;
  if (planner == nullptr) return 2;
  farm::WorseSubject subject(*planner, argv[2]);
  return farm::serve(subject, stdout, true);
}

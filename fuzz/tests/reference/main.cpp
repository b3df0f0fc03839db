// reference-subject TRAITS [FAULT...]

#include "subjects/protocol/server.hpp"
#include "tests/reference/reference_world.hpp"

namespace hullwalk::farm {
namespace {

class ReferenceSubject final : public InProcessSubject {
 public:
  ReferenceSubject(const std::string& traits, std::set<std::string> faults)
      : world_{parse_greeting("subject reference", traits).traits, std::move(faults)} {
    if (world_.has("unnamed-rules")) greeted_.size = world_.traits.size;
  }

  const std::string& name() const override { return name_; }
  const Traits& traits() const override {
    return world_.has("unnamed-rules") ? greeted_ : world_.traits;
  }
  void begin(Vec size) override { world_.terrain = Terrain(size); }

  bool apply(const Edit& edit) override {
    const Traits& traits = world_.traits;
    const bool is_taken =
        (traits.terrain || edit.kind != Edit::Kind::terrain) && (traits.rects || !edit.is_rect());
    if (is_taken) world_.terrain.apply(edit);
    return true;
  }

  Answer find_path(const PathQuery& query) override {
    return {world_.traits.anywhere ? reference_at_any_angle(world_, query)
                                   : reference_on_grid(world_, query)};
  }

 private:
  std::string name_ = "reference";
  ReferenceWorld world_;
  Traits greeted_;
};

}  // namespace
}  // namespace hullwalk::farm

int main(int argc, char** argv) {
  using namespace hullwalk::farm;
  if (argc < 2) return 2;
  ReferenceSubject subject(argv[1], {argv + 2, argv + argc});
  return serve(subject, stdout, false);
}

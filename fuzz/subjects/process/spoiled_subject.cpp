#include "subjects/process/spoiled_subject.hpp"

namespace hullwalk::farm {
namespace {

bool answers_paths(const Traits& traits) { return !traits.movers; }

PathReply* reached_path(Reply& reply) {
  auto* path = std::get_if<PathReply>(&reply);
  return path != nullptr && path->status == PathStatus::reached && path->points.size() > 1
             ? path
             : nullptr;
}

void go_straight(Reply& reply) {
  if (PathReply* path = reached_path(reply))
    path->points = {path->points.front(), path->points.back()};
}

void deny_the_start(Reply& reply) {
  if (reached_path(reply) != nullptr) reply = PathReply{PathStatus::blocked};
}

void walk_to_and_fro(Reply& reply) {
  constexpr int kRoundTrips = 4;
  PathReply* path = reached_path(reply);
  if (path == nullptr) return;
  const Polyline once = path->points;
  for (int trip = 0; trip < kRoundTrips; ++trip) {
    path->points.insert(path->points.end(), once.rbegin() + 1, once.rend());
    path->points.insert(path->points.end(), once.begin() + 1, once.end());
  }
}

void teleport(Reply& reply) {
  auto* ticked = std::get_if<TickReply>(&reply);
  if (ticked != nullptr && !ticked->reports.empty()) ticked->reports.back().at[0] += 8 * kCell;
}

class SpoiledSubject final : public Subject {
 public:
  SpoiledSubject(std::unique_ptr<Subject> subject, const Spoiler& spoiler)
      : subject_(std::move(subject)), spoiler_(spoiler) {}

  const std::string& name() const override { return subject_->name(); }
  const Traits& traits() const override { return subject_->traits(); }
  void play(const Scene& scene, const AnswerHandler& handle, const ReportSink& sink) override {
    subject_->play(
        scene,
        [&](Answer&& answer) {
          spoiler_.spoil(answer.reply);
          return handle(std::move(answer));
        },
        sink);
  }

 private:
  std::unique_ptr<Subject> subject_;
  const Spoiler& spoiler_;
};

}  // namespace

const std::vector<Spoiler>& spoilers() {
  static const std::vector<Spoiler> all{
      {"paths that go straight through obstacles", {"path.valid"}, answers_paths, go_straight},
      {"`blocked` in place of a path", {"path.status"}, answers_paths, deny_the_start},
      {"paths that walk to and fro",
       {"path.taut", "path.shortest", "path.octile", "path.optimal"},
       [](const Traits& traits) {
         return answers_paths(traits) &&
                (traits.shortest || traits.octile || traits.optimal.has_value());
       },
       walk_to_and_fro},
      {"units that jump",
       {"crowd.speed", "crowd.valid"},
       [](const Traits& traits) { return traits.crowd; },
       teleport}};
  return all;
}

std::unique_ptr<Subject> spoiled(std::unique_ptr<Subject> subject, const Spoiler& spoiler) {
  return std::make_unique<SpoiledSubject>(std::move(subject), spoiler);
}

}  // namespace hullwalk::farm

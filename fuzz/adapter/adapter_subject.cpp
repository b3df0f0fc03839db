#include "adapter/adapter_subject.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "adapter/adapter_crowd.hpp"
#include "hullwalk/adapter.h"

/// Kept as the words of the protocol, so that one reader judges the numbers of every subject.
struct HullwalkAdapterAnswer {
  std::string points;
  /// The lines that go before the reply.
  std::vector<std::string> lines;
  std::optional<std::string> error;
};

void hullwalk_adapter_point(HullwalkAdapterAnswer* answer, double x, double y) {
  answer->points += fmt::format(" {} {}", x, y);
}

void hullwalk_adapter_hull(HullwalkAdapterAnswer* answer, const double* points, int count) {
  std::string& line = answer->lines.emplace_back("hull");
  for (int i = 0; i < 2 * count; ++i) line += fmt::format(" {}", points[i]);
}

void hullwalk_adapter_error(HullwalkAdapterAnswer* answer, const char* text) {
  answer->error = text != nullptr ? text : "";
  std::replace(answer->error->begin(), answer->error->end(), '\n', ' ');
}

void hullwalk_adapter_broken(HullwalkAdapterAnswer* answer, const char* id, const char* text) {
  std::string word = id != nullptr ? id : "unnamed";
  std::replace(word.begin(), word.end(), ' ', '-');
  std::string& line =
      answer->lines.emplace_back(fmt::format("broken {} {}", word, text != nullptr ? text : ""));
  std::replace(line.begin(), line.end(), '\n', ' ');
}

// HullwalkAdapter must keep its size, so later hooks are functions that an adapter may leave out.
#pragma weak hullwalk_adapter_set_terrain
#pragma weak hullwalk_adapter_set_polygon

namespace hullwalk::farm {
namespace {

int whole(Coord value) { return static_cast<int>(value / kCell); }

std::string problem_with(const HullwalkAdapter& adapter, const Greeting& greeting) {
  const Traits& traits = greeting.traits;
  if (adapter.name == nullptr || greeting.name != adapter.name) return "its name must be one word";
  if (!greeting.problem.empty()) return greeting.problem;
  if (!greeting.unknown_traits.empty()) return "there is no trait " + greeting.unknown_traits[0];
  if (adapter.create == nullptr || adapter.destroy == nullptr || adapter.set_cells == nullptr ||
      (adapter.find_path == nullptr && !traits.movers))
    return "it needs create, destroy, set_cells and find_path";
  if (traits.rects && adapter.set_rect == nullptr) return "the trait rects needs set_rect";
  if (traits.terrain && &hullwalk_adapter_set_terrain == nullptr)
    return "the trait terrain needs hullwalk_adapter_set_terrain";
  if (traits.polygons && &hullwalk_adapter_set_polygon == nullptr)
    return "the trait polygons needs hullwalk_adapter_set_polygon";
  if (traits.crowd && !adapter_has_a_crowd())
    return "a crowd needs hullwalk_adapter_add_unit and the five functions after it";
  if (traits.limits || traits.ranges || traits.routes || traits.ferries ||
      traits.has_crowd_that(&Traits::meetings))
    return "limits, ranges, routes, ferries, meetings and crowd need the line protocol; a crowd "
           "without meetings has the trait movers";
  return {};
}

Answer to_answer(HullwalkAdapterStatus status, const HullwalkAdapterAnswer& given) {
  const std::array<std::string, 4> lines{"reached" + given.points, "nearest" + given.points,
                                         "blocked", "none"};
  const auto index = static_cast<std::size_t>(status);
  AnswerReader reader;
  std::optional<Answer> answer;
  for (auto line = given.lines.begin(); !answer && line != given.lines.end(); ++line)
    answer = reader.read(*line);
  const bool is_error = given.error || index >= lines.size();
  if (!answer)
    answer =
        reader.read(is_error ? "error " + given.error.value_or("no such status") : lines[index]);
  // A number such as nan. The protocol cannot pass that on, but it can tell of it.
  if (const auto* garbage = answer->as<Breakdown>()) return {ErrorReply{garbage->text}};
  return std::move(*answer);
}

class AdapterSubject final : public InProcessSubject {
 public:
  explicit AdapterSubject(Greeting greeting) : greeting_(std::move(greeting)) {}

  const std::string& name() const override { return greeting_.name; }
  const Traits& traits() const override { return greeting_.traits; }

  void begin(Vec size) override {
    // First, for a pathfinder that keeps its one world in globals.
    world_.reset();
    world_.reset(hullwalk_adapter.create(whole(size.x), whole(size.y)));
    bounds_ = Box::around({}, size);
    crowd_ = {world_.get(), size};
  }

  bool apply(const Edit& edit) override {
    const Box box = edit.is_cells() ? edit.box.clipped(bounds_) : edit.box;
    if (box.is_empty()) return true;
    if (edit.is_polygon()) {
      if (&hullwalk_adapter_set_polygon == nullptr) return true;
      std::vector<double> numbers;
      for (const Vec corner : edit.corners)
        numbers.insert(numbers.end(), {in_cells(corner.x), in_cells(corner.y)});
      hullwalk_adapter_set_polygon(world_.get(), numbers.data(),
                                   static_cast<int>(edit.corners.size()), edit.adds());
    } else if (edit.kind == Edit::Kind::terrain) {
      if (&hullwalk_adapter_set_terrain == nullptr) return true;
      hullwalk_adapter_set_terrain(world_.get(), whole(box.x0), whole(box.y0), whole(box.x1),
                                   whole(box.y1), edit.terrain);
    } else if (edit.is_cells()) {
      hullwalk_adapter.set_cells(world_.get(), whole(box.x0), whole(box.y0), whole(box.x1),
                                 whole(box.y1), edit.adds());
    } else if (hullwalk_adapter.set_rect != nullptr) {
      hullwalk_adapter.set_rect(world_.get(), in_cells(box.x0), in_cells(box.y0), in_cells(box.x1),
                                in_cells(box.y1), edit.adds());
    }
    return true;
  }

  Answer find_path(const PathQuery& query) override {
    if (hullwalk_adapter.find_path == nullptr) return {ErrorReply{"movers answer no paths"}};
    const Vec from = query.from.value_or(query.start);
    const QueryWithCosts asked{
        {in_cells(query.start.x), in_cells(query.start.y), in_cells(query.goal.x),
         in_cells(query.goal.y), in_cells(query.radius), in_cells(from.x), in_cells(from.y)},
        query.costs};
    HullwalkAdapterAnswer given;
    const HullwalkAdapterStatus status = hullwalk_adapter.find_path(world_.get(), &asked, &given);
    return to_answer(status, given);
  }

  void obey(const Command& command) override { crowd_.obey(command); }
  Answer tick(const Tick& tick, const ReportSink& sink) override { return crowd_.play(tick, sink); }

 private:
  AdapterCrowd crowd_{nullptr, {}};
  Greeting greeting_;
  Box bounds_;
  std::unique_ptr<void, void (*)(void*)> world_{nullptr, hullwalk_adapter.destroy};
};

}  // namespace

std::unique_ptr<InProcessSubject> make_adapter_subject(const std::string& more_traits) {
  const auto text = [](const char* words) { return words != nullptr ? words : ""; };
  Greeting greeting = parse_greeting(fmt::format("subject {} {} {}", text(hullwalk_adapter.name),
                                                 text(hullwalk_adapter.traits), more_traits));
  if (const std::string problem = problem_with(hullwalk_adapter, greeting); !problem.empty()) {
    fmt::print(stderr, "hullwalk_adapter: {}\n", problem);
    std::_Exit(2);
  }
  return std::make_unique<AdapterSubject>(std::move(greeting));
}

}  // namespace hullwalk::farm

int hullwalk_adapter_cost(const HullwalkAdapterQuery* query, int kind) {
  return static_cast<const hullwalk::farm::QueryWithCosts*>(query)->costs.of(
      static_cast<std::uint8_t>(kind));
}

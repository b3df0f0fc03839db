#include "report/recording.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "subjects/crowd_inspector.hpp"

namespace hullwalk::farm {
namespace {

using JsonValue = nlohmann::json;

// These keep a page of any match near ten megabytes: it gets fewer frames, and fewer layers.
constexpr std::size_t kMostSamples = 1'000'000;
constexpr std::size_t kMostLayerNumbers = 800'000;
constexpr std::uint64_t kTicksPerMapLayer = 200;
constexpr std::uint64_t kFramesPerFlowLayer = 20;

// Six bits to a character, none of which ends a string or a script.
constexpr char kLowestDigit = '(';
constexpr std::uint32_t kPlaces = 1U << 18U;

void append_digits(std::string& text, std::uint32_t value, int digits) {
  while (digits-- > 0) {
    const auto digit = static_cast<char>(kLowestDigit + ((value >> (6 * digits)) & 63U));
    text += digit == '\\' ? '~' : digit == '<' ? '}' : digit;
  }
}

/// To a thousandth of a cell, which no screen can show. A whole number is written without a point.
JsonValue short_number(Coord value) {
  if (value % kCell == 0) return value / kCell;
  return std::round(in_cells(value) * 1000) / 1000;
}

void append_point(JsonValue& numbers, Vec point) {
  numbers.push_back(short_number(point.x));
  numbers.push_back(short_number(point.y));
}

/// As the viewer's script reads it, where 0 is a unit that is gone.
std::uint32_t state_code(UnitReport::State state) {
  switch (state) {
    case UnitReport::State::arrived: return 1;
    case UnitReport::State::moving: return 2;
    case UnitReport::State::waiting: return 3;
    case UnitReport::State::slipping: return 5;
    case UnitReport::State::unreachable: return 6;
    case UnitReport::State::hemmed_in: return 7;
    case UnitReport::State::no_room: break;
  }
  return 8;
}

class Recorder {
 public:
  explicit Recorder(const Scene& scene)
      : size_(scene.size),
        scale_((kPlaces - 1) / (std::max(scene.size.x, scene.size.y) / kCell)),
        crowd_(CrowdInspector::create(scene.size, [this] { return after_tick(); })) {
    for (const Statement& statement : scene.statements) {
      std::visit([this](const auto& one) { note(one); }, statement);
      crowd_->play(statement);
    }
    if (frames_.empty() || last_frame_tick_ != tick_) add_frame();
  }

  JsonValue recording() const {
    return {{"width", size_.x / kCell}, {"height", size_.y / kCell},
            {"scale", scale_},          {"ticks", tick_},
            {"edits", edits_},          {"units", units_},
            {"orders", orders_},        {"routes", routes_},
            {"journeys", journeys_},    {"maps", maps_},
            {"flows", flows_},          {"frames", frames_}};
  }

 private:
  using List = std::vector<JsonValue>;

  /// A number may be used again once its unit is removed, and then has a second track.
  struct Track {
    AddUnit birth;
    bool is_removed = false;
    std::optional<std::size_t> route{};
  };

  void note(const Edit& edit) {
    has_changed_ = true;
    JsonValue row{tick_, static_cast<int>(edit.kind)};
    append_point(row, edit.box.low());
    append_point(row, edit.box.high());
    row.push_back(edit.terrain);
    edits_.push_back(std::move(row));
  }

  void note(const Command& command) {
    match(
        command,
        [&](const AddUnit& unit) {
          tracks_.push_back({unit});
          units_.push_back({unit.number, short_number(unit.radius)});
        },
        [&](const MoveUnits& order) {
          for (const std::uint32_t number : order.units)
            orders_.push_back({tick_, number, order_count_});
          ++order_count_;
        },
        [&](const RemoveUnits& removal) {
          for (Track& track : tracks_) {
            if (std::binary_search(removal.units.begin(), removal.units.end(), track.birth.number))
              track.is_removed = true;
          }
        },
        [](const SetUpCrowd&) {}, [](const MeetTransport&) {}, [](const StopUnits&) {},
        [](const ChaseUnit&) {}, [](const ChangeUnits&) {});
  }

  void note(const Tick& /*tick*/) {
    if (frames_.empty()) add_frame();
  }
  void note(const PathQuery& /*query*/) {}

  bool after_tick() {
    if (++tick_ % stride_ != 0) return true;
    add_frame();
    if (frames_.size() * tracks_.size() > kMostSamples && frames_.size() % 2 == 1) {
      for (std::size_t i = 1; 2 * i < frames_.size(); ++i) frames_[i] = std::move(frames_[2 * i]);
      frames_.resize((frames_.size() + 1) / 2);
      stride_ *= 2;
    }
    return true;
  }

  void add_frame() {
    std::string samples;
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
      const std::uint32_t number = tracks_[i].birth.number;
      const auto unit = tracks_[i].is_removed ? std::nullopt : crowd_->unit(number);
      const Vec at = unit ? unit->at : Vec{};
      for (const Coord along : {at.x, at.y})
        append_digits(
            samples,
            static_cast<std::uint32_t>(std::clamp<Coord>(along * scale_ / kCell, 0, kPlaces - 1)),
            3);
      append_digits(samples, unit ? state_code(unit->state) : 0, 1);
      add_route(i, unit ? crowd_->route_of(number) : Polyline());
    }
    frames_.push_back({last_frame_tick_ = tick_, std::move(samples)});
    if (has_changed_ && tick_ >= next_map_tick_ && map_numbers_ < kMostLayerNumbers)
      add_map_layer();
    if (tick_ >= next_flow_tick_ && flow_numbers_ < kMostLayerNumbers) add_flow_layer();
  }

  void add_route(std::size_t track, const Polyline& route) {
    const auto [entry, is_new] = route_numbers_.try_emplace(route, route_numbers_.size());
    if (is_new) {
      JsonValue& numbers = routes_.emplace_back(JsonValue::array());
      for (const Vec point : route) append_point(numbers, point);
    }
    if (std::exchange(tracks_[track].route, entry->second) != entry->second)
      journeys_.push_back({tick_, track, entry->second});
  }

  /// The portals and zones of the first unit.
  void add_map_layer() {
    has_changed_ = false;
    next_map_tick_ = tick_ + std::max<std::uint64_t>(kTicksPerMapLayer, map_numbers_ / 250);
    const AddUnit like = tracks_.empty() ? AddUnit{.radius = 0} : tracks_.front().birth;
    JsonValue portals = JsonValue::array();
    crowd_->for_each_portal(like, [&](Vec from, Vec to) {
      append_point(portals, from);
      append_point(portals, to);
    });
    JsonValue zones = JsonValue::array();
    crowd_->for_each_zone_run(like, [&](const Box& run, std::uint32_t zone) {
      append_point(zones, run.low());
      zones.push_back(short_number(run.x1 - run.x0));
      zones.push_back(zone);
    });
    map_numbers_ += portals.size() + zones.size();
    maps_.push_back({tick_, std::move(portals), std::move(zones)});
  }

  void add_flow_layer() {
    next_flow_tick_ =
        tick_ + std::max<std::uint64_t>(kFramesPerFlowLayer * stride_, flow_numbers_ / 2500);
    JsonValue arrows = JsonValue::array();
    crowd_->for_each_flow_arrow(2, [&](Vec from, Vec to) {
      append_point(arrows, from);
      arrows.push_back(9 * (to.x - from.x) / kCell);
      arrows.push_back(9 * (to.y - from.y) / kCell);
    });
    flow_numbers_ += arrows.size();
    flows_.push_back({tick_, std::move(arrows)});
  }

  Vec size_;
  Coord scale_;
  std::unique_ptr<CrowdInspector> crowd_;
  std::uint64_t tick_ = 0;
  std::uint64_t stride_ = 1;
  std::uint64_t last_frame_tick_ = 0;
  std::uint64_t next_map_tick_ = 0;
  std::uint64_t next_flow_tick_ = 1;
  std::size_t map_numbers_ = 0;
  std::size_t flow_numbers_ = 0;
  bool has_changed_ = true;
  std::size_t order_count_ = 0;
  std::vector<Track> tracks_;
  std::map<Polyline, std::size_t> route_numbers_;
  List frames_;
  List edits_;
  List units_;
  List orders_;
  List routes_;
  List journeys_;
  List maps_;
  List flows_;
};

}  // namespace

std::string record_crowd(const Scene& scene) { return Recorder(scene).recording().dump(); }

}  // namespace hullwalk::farm

#include "report/recording.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "report/flow_recorder.hpp"
#include "report/packed_text.hpp"
#include "subjects/crowd_inspector.hpp"

namespace hullwalk::farm {
namespace {

using JsonValue = nlohmann::json;

// These keep a page of any match near ten megabytes: it gets fewer frames, and fewer layers.
constexpr std::size_t kMostSamples = 1'000'000;
constexpr std::size_t kMostLayerNumbers = 800'000;
constexpr std::uint64_t kTicksPerMapLayer = 200;
constexpr std::size_t kWaitsPerLongerWait = 10'000;
// Units in a crowd stop for a moment all the time, and the timeline is for those that stand.
constexpr std::uint64_t kShortestMarkedWait = 10;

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
        crowd_(CrowdInspector::create(scene.size, [this] { return after_tick(); })),
        flows_(*crowd_, scene.size) {
    for (const Statement& statement : scene.statements) {
      Statement::visit(statement, [this](const auto& one) { note(one); });
      crowd_->play(statement);
    }
    if (frames_.empty() || last_frame_tick_ != tick_) add_frame();
    for (std::size_t track = 0; track < tracks_.size(); ++track) end_spell(track);
  }

  JsonValue recording() const {
    return {{"width", size_.x / kCell},
            {"height", size_.y / kCell},
            {"scale", packing_scale(size_)},
            {"ticks", tick_},
            {"edits", edits_},
            {"units", units_},
            {"bodies", bodies_},
            {"orders", orders_},
            {"routes", routes_},
            {"journeys", journeys_},
            {"maps", maps_},
            {"spells", spells_},
            {"flow", flows_.recording()},
            {"frames", frames_}};
  }

 private:
  using List = std::vector<JsonValue>;

  /// Ticks in a row on which a unit waits, slips or has given up.
  struct Spell {
    UnitReport::State state;
    std::uint64_t first_tick;
    std::uint64_t last_tick;
  };

  /// A number may be used again once its unit is removed, and then has a second track.
  struct Track {
    AddUnit body;
    bool is_removed = false;
    std::optional<std::size_t> route{};
    std::optional<Spell> spell{};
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
          track_of_[unit.number] = tracks_.size();
          tracks_.push_back({unit});
          units_.push_back({unit.number, next_shown_tick()});
          note_body(unit.number);
        },
        [&](const ChangeUnits& change) {
          for (const std::uint32_t number : change.units) {
            change.apply_to(tracks_[track_of_.at(number)].body);
            note_body(number);
          }
        },
        [&](const MoveUnits& order) { note_order(order.units); },
        [&](const ChaseUnit& chase) { note_order(chase.units); },
        [&](const RemoveUnits& removal) {
          for (const std::uint32_t number : removal.units) {
            tracks_[track_of_.at(number)].is_removed = true;
            units_[track_of_.at(number)].push_back(next_shown_tick());
          }
        },
        [](const SetUpCrowd&) {}, [](const MeetTransport&) {}, [](const StopUnits&) {});
  }

  void note_body(std::uint32_t number) {
    const std::size_t track = track_of_.at(number);
    const AddUnit& body = tracks_[track].body;
    bodies_.push_back({next_shown_tick(), track, short_number(body.radius), body.team});
  }

  void note_order(const UnitList& units) {
    for (const std::uint32_t number : units) orders_.push_back({tick_, number, order_count_});
    ++order_count_;
  }

  void note(const Tick& /*tick*/) {
    if (frames_.empty()) add_frame();
  }
  void note(const PathQuery& /*query*/) {}

  /// The first tick that shows a command given now. It is also the first that `cut` accepts for a
  /// new unit.
  std::uint64_t next_shown_tick() const { return frames_.empty() ? 0 : tick_ + 1; }

  /// Spells are exact, since a whole slip may fall between two frames.
  void extend_spell(std::size_t track, UnitReport::State state) {
    std::optional<Spell>& spell = tracks_[track].spell;
    if (spell && spell->state == state && spell->last_tick + 1 == tick_) {
      spell->last_tick = tick_;
      return;
    }
    end_spell(track);
    spell = Spell{state, tick_, tick_};
  }

  void end_spell(std::size_t track) {
    const std::optional<Spell> spell = std::exchange(tracks_[track].spell, std::nullopt);
    if (!spell) return;
    const std::uint64_t shortest_wait =
        kShortestMarkedWait * (1 + spells_.size() / kWaitsPerLongerWait);
    if (spell->state != UnitReport::State::waiting ||
        spell->last_tick - spell->first_tick + 1 >= shortest_wait)
      spells_.push_back({spell->first_tick, spell->last_tick, track, state_code(spell->state)});
  }

  bool after_tick() {
    ++tick_;
    crowd_->for_each_held_up_unit([this](std::uint32_t number, UnitReport::State state) {
      extend_spell(track_of_.at(number), state);
    });
    if (tick_ % stride_ != 0) return true;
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
      const std::uint32_t number = tracks_[i].body.number;
      const auto unit = tracks_[i].is_removed ? std::nullopt : crowd_->unit(number);
      pack_point(samples, unit ? unit->at : Vec{}, size_);
      pack_number(samples, unit ? state_code(unit->state) : 0, 1);
      const bool has_new_route = add_route(i, unit ? crowd_->route_of(number) : Polyline());
      flows_.sample(tick_, i, unit ? std::optional(number) : std::nullopt, has_new_route);
    }
    frames_.push_back({last_frame_tick_ = tick_, std::move(samples)});
    if (has_changed_ && tick_ >= next_map_tick_ && map_numbers_ < kMostLayerNumbers)
      add_map_layer();
  }

  /// Returns whether the route has changed.
  bool add_route(std::size_t track, const Polyline& route) {
    const auto [entry, is_new] = route_numbers_.try_emplace(route, route_numbers_.size());
    if (is_new) {
      JsonValue& numbers = routes_.emplace_back(JsonValue::array());
      for (const Vec point : route) append_point(numbers, point);
    }
    if (std::exchange(tracks_[track].route, entry->second) == entry->second) return false;
    journeys_.push_back({tick_, track, entry->second});
    return true;
  }

  /// The portals and zones of the first unit.
  void add_map_layer() {
    has_changed_ = false;
    next_map_tick_ = tick_ + std::max<std::uint64_t>(kTicksPerMapLayer, map_numbers_ / 250);
    const AddUnit like = tracks_.empty() ? AddUnit{.radius = 0} : tracks_.front().body;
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

  Vec size_;
  std::unique_ptr<CrowdInspector> crowd_;
  FlowRecorder flows_;
  std::uint64_t tick_ = 0;
  std::uint64_t stride_ = 1;
  std::uint64_t last_frame_tick_ = 0;
  std::uint64_t next_map_tick_ = 0;
  std::size_t map_numbers_ = 0;
  bool has_changed_ = true;
  std::size_t order_count_ = 0;
  std::vector<Track> tracks_;
  std::map<std::uint32_t, std::size_t> track_of_;
  std::map<Polyline, std::size_t> route_numbers_;
  List frames_;
  List edits_;
  List units_;
  List bodies_;
  List orders_;
  List routes_;
  List journeys_;
  List maps_;
  List spells_;
};

}  // namespace

std::string record_crowd(const Scene& scene) { return Recorder(scene).recording().dump(); }

}  // namespace hullwalk::farm

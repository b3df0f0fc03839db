#include "report/film.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "hullwalk/draw.hpp"
#include "report/assets.hpp"
#include "report/markup.hpp"
#include "subjects/scene_world.hpp"

namespace hullwalk::farm {
namespace {

// These keep a page of any match near ten megabytes: it gets fewer frames, and fewer layers.
constexpr std::size_t kMostSamples = 1'000'000;
constexpr std::size_t kMostFlowText = std::size_t{3} << 20U;
constexpr std::size_t kMostMapText = std::size_t{3} << 20U;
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

std::string numbers_of(std::span<const Point> points) {
  std::string text;
  for (const Point point : points)
    text += fmt::format("{:.6g},{:.6g},", point.x.to_double(), point.y.to_double());
  return text;
}

/// Writes what it sees as JavaScript lists.
class Camera {
 public:
  explicit Camera(const Scene& scene)
      : scale_(static_cast<std::uint32_t>((kPlaces - 1) /
                                          (std::max(scene.size.x, scene.size.y) / kCell))),
        world_(scene.size, {.checks_determinism = false, .on_tick = [this] { return shoot(); }}) {
    for (const Statement& statement : scene.statements)
      std::visit([this](const auto& one) { play(one); }, statement);
    if (frames_.empty() || last_frame_tick_ != tick_) add_frame();
  }

  std::string data() const {
    return fmt::format(
        "const "
        "film={{width:{},height:{},scale:{},ticks:{},edits:[{}],units:[{}],orders:[{}],routes:[{}],"
        "journeys:[{}],maps:[{}],flows:[{}],frames:[\n{}]}};",
        world_.world().width(), world_.world().height(), scale_, tick_, edits_, units_, orders_,
        routes_, journeys_, maps_, flows_, fmt::join(frames_, ",\n"));
  }

 private:
  struct Filmed {
    std::uint32_t number;
    UnitId id;
    std::size_t route = 0;
  };

  void play(const Edit& edit) {
    world_.apply(edit);
    has_changed_ = true;
    const Box& box = edit.box;
    edits_ += fmt::format("[{},{},{:.7g},{:.7g},{:.7g},{:.7g},{}],", tick_,
                          static_cast<int>(edit.kind), in_cells(box.x0), in_cells(box.y0),
                          in_cells(box.x1), in_cells(box.y1), edit.terrain);
  }

  void play(const Command& command) {
    world_.apply(command);
    for (const std::uint32_t number : command.units) {
      if (command.kind == Command::Kind::order)
        orders_ += fmt::format("[{},{},{}],", tick_, number, order_count_);
      if (command.kind != Command::Kind::unit) continue;
      if (filmed_.empty())
        gauge_ = {Fixed::from_raw(command.radius), world_.class_of(command.costs)};
      filmed_.push_back({number, world_.crowd().members().at(number).id});
      units_ += fmt::format("[{},{:.4g}],", number, in_cells(command.radius));
    }
    if (command.kind == Command::Kind::order) ++order_count_;
  }

  void play(const PathQuery& query) {
    if (query.ticks == 0) return;
    if (frames_.empty()) add_frame();
    world_.crowd().play(query.ticks);
  }

  bool shoot() {
    if (++tick_ % stride_ != 0) return true;
    add_frame();
    if (frames_.size() * filmed_.size() > kMostSamples && frames_.size() % 2 == 1) {
      for (std::size_t i = 1; 2 * i < frames_.size(); ++i) frames_[i] = std::move(frames_[2 * i]);
      frames_.resize((frames_.size() + 1) / 2);
      stride_ *= 2;
    }
    return true;
  }

  void add_frame() {
    const Crowd& crowd = world_.crowd().crowd();
    std::string samples;
    for (std::size_t i = 0; i < filmed_.size(); ++i) {
      const Result<UnitStatus> status = crowd.status(filmed_[i].id);
      for (const Fixed at :
           {status ? status->position.x : Fixed{}, status ? status->position.y : Fixed{}}) {
        const std::int64_t place = std::int64_t{at.raw()} * scale_ / kCell;
        append_digits(samples,
                      static_cast<std::uint32_t>(std::clamp<std::int64_t>(place, 0, kPlaces - 1)),
                      3);
      }
      // 0 is gone; then the four states, slipping, and the three reasons to give up.
      const auto code = [](const UnitStatus& one) {
        return one.is_slipping
                   ? 5
                   : 1 + static_cast<int>(one.state) +
                         (one.reason == GiveUpReason::none ? 0 : 1 + static_cast<int>(one.reason));
      };
      append_digits(samples, static_cast<std::uint32_t>(status ? code(*status) : 0), 1);
      add_route(i, crowd.route_of(filmed_[i].id));
    }
    frames_.push_back(fmt::format("[{},\"{}\"]", last_frame_tick_ = tick_, samples));
    add_layers(crowd);
  }

  void add_route(std::size_t place, std::span<const Point> route) {
    std::vector<std::int32_t> key;
    for (const Point point : route) key.insert(key.end(), {point.x.raw(), point.y.raw()});
    const auto [entry, is_new] = route_numbers_.try_emplace(std::move(key), route_numbers_.size());
    if (is_new) routes_ += "[" + numbers_of(route) + "],";
    if (std::exchange(filmed_[place].route, entry->second + 1) != entry->second + 1)
      journeys_ += fmt::format("[{},{},{}],", tick_, place, entry->second);
  }

  void add_layers(const Crowd& crowd) {
    if (has_changed_ && tick_ >= next_map_tick_ && maps_.size() < kMostMapText) {
      has_changed_ = false;
      next_map_tick_ = tick_ + std::max(kTicksPerMapLayer, maps_.size() / 1000);
      maps_ += fmt::format("[{},[", tick_);
      draw_portals(world_.world(), gauge_.first, gauge_.second, [&](Point from, Point to) {
        maps_ += numbers_of(std::array{from, to});
      });
      maps_ += "],[";
      draw_zones(world_.world(), gauge_.first, gauge_.second,
                 [&](const Rect& run, std::uint32_t zone) {
                   maps_ += fmt::format("{:g},{:g},{:g},{},", run.x0.to_double(),
                                        run.y0.to_double(), (run.x1 - run.x0).to_double(), zone);
                 });
      maps_ += "]],";
    }
    if (tick_ < next_flow_tick_ || flows_.size() >= kMostFlowText) return;
    next_flow_tick_ = tick_ + std::max(kFramesPerFlowLayer * stride_, flows_.size() / 10'000);
    flows_ += fmt::format("[{},[", tick_);
    crowd.draw_flow(2, [&](Point from, Point to) {
      flows_ += fmt::format("{:g},{:g},{},{},", from.x.to_double(), from.y.to_double(),
                            Coord{9} * (to.x - from.x).raw() / kCell,
                            Coord{9} * (to.y - from.y).raw() / kCell);
    });
    flows_ += "]],";
  }

  std::uint32_t scale_;
  SceneWorld world_;
  std::uint64_t tick_ = 0;
  std::uint64_t stride_ = 1;
  std::uint64_t last_frame_tick_ = 0;
  std::uint64_t next_map_tick_ = 0;
  std::uint64_t next_flow_tick_ = 1;
  bool has_changed_ = true;
  /// Portals and zones are those of the first unit.
  std::pair<Fixed, ClassId> gauge_{};
  std::size_t order_count_ = 0;
  std::vector<Filmed> filmed_;
  std::map<std::vector<std::int32_t>, std::size_t> route_numbers_;
  std::vector<std::string> frames_;
  std::string edits_;
  std::string units_;
  std::string orders_;
  std::string routes_;
  std::string journeys_;
  std::string maps_;
  std::string flows_;
};

}  // namespace

std::string film_page(const Scene& scene, const std::string& title) {
  return fmt::format(
      R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title><style>
body {{ display: flex; flex-direction: column; height: 100vh; margin: 0; color: #1f2933; font: 14px system-ui, sans-serif; }}
header, footer {{ display: flex; flex-wrap: wrap; gap: 6px 14px; align-items: center; padding: 8px 12px; background: #f5f7fa; }}
canvas {{ flex: 1; min-height: 0; width: 100%; background: #cbd2d9; cursor: crosshair; touch-action: none; }}
#time {{ flex: 1; }} #tick {{ min-width: 9em; }} #unit {{ width: 5em; }}
</style></head><body>
<header><b>{0}</b><label><input type="checkbox" id="zones"> Zones</label><label><input type="checkbox" id="portals"> Portals</label>
<label><input type="checkbox" id="flow"> Flow</label><label>Unit <input type="number" id="unit" min="0"></label><output id="about"></output></header>
<canvas></canvas>
<footer><button id="play">Play</button><input type="range" id="time" min="0" value="0" aria-label="Tick"><output id="tick"></output>
<select id="rate" aria-label="Ticks a second"><option>5</option><option selected>30</option><option>120</option><option>600</option></select>
<button id="closer">Zoom in</button><button id="further">Zoom out</button><button id="whole">Whole map</button></footer>
<script>{1}
{2}</script></body></html>
)",
      escaped(title), Camera(scene).data(), film_script());
}

}  // namespace hullwalk::farm

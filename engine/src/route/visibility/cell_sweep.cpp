// Finds the corners that are visible from a point, among cells alone. It is a form of shadow
// casting: wedges of sight move across the rows of nodes, which are read 64 at a time.

#include "route/visibility/cell_sweep.hpp"

namespace hullwalk::detail {
namespace {

constexpr int kCellBits = Fixed::kFractionBits;

/// One axis of the grid, mirrored and measured from the origin. It is divided into bands. An even
/// band lies within one line of nodes, and an odd band is where the rims of two lines overlap.
class GridAxis {
 public:
  GridAxis(const NodeGrid& grid, Fixed radius, Fixed origin, std::int32_t sign) : sign_(sign) {
    const std::int32_t inset = (grid.side() - 1) * (Fixed::kOne / 2);
    rim_ = radius.raw() - inset;
    origin_ = sign * (origin.raw() - inset);
  }

  Fixed begin_of(std::int32_t node) const {
    return Fixed::from_raw(node * Fixed::kOne - rim_ - origin_);
  }
  Fixed end_before(std::int32_t node) const {
    return Fixed::from_raw(node * Fixed::kOne + rim_ - origin_);
  }
  /// These return the first node that ends past a position, and the last that begins at or before
  /// it.
  std::int32_t first_past(std::int64_t at) const {
    return static_cast<std::int32_t>((at + origin_ - rim_) >> kCellBits);
  }
  std::int64_t last_before(std::int64_t at) const { return (at + origin_ + rim_) >> kCellBits; }

  std::int32_t first_band() const {
    return first_past(0) + static_cast<std::int32_t>(last_before(0));
  }
  std::int32_t band_behind() const {
    return first_past(-1) + static_cast<std::int32_t>(last_before(-1));
  }
  std::int32_t band_after(std::int32_t band) const { return band + (rim_ == 0 ? 2 : 1); }
  Fixed top_of(std::int32_t band) const {
    return (band & 1) != 0 ? begin_of((band + 1) >> 1) : end_before(band >> 1);
  }
  std::int32_t unmirrored(std::int32_t node) const { return sign_ > 0 ? node : ~node; }

 private:
  std::int32_t sign_;
  std::int32_t rim_;
  std::int32_t origin_;
};

/// The nodes that are free in both lines of a band.
struct Band {
  Band(const PaddedLines& lines, const GridAxis& across, std::int32_t number)
      : one(lines.line(across.unmirrored(number >> 1))),
        other(lines.line(across.unmirrored((number + 1) >> 1))) {}

  std::uint64_t operator()(std::int32_t word) const { return one[word] & other[word]; }

  const std::uint64_t* one;
  const std::uint64_t* other;
};

template <bool kForward>
std::int32_t place_of(std::int32_t node) {
  return (kForward ? node : ~node) + PaddedLines::kMargin;
}

template <bool kForward>
bool is_free_in(const Band& band, std::int32_t node) {
  const std::int32_t place = place_of<kForward>(node);
  return ((band(place >> 6) >> (place & 63)) & 1U) != 0;
}

/// Returns the first mirrored node from `node` on whose bit is set. The result is past `last` if
/// there is none up to there.
template <bool kForward, class Words>
std::int32_t find_node(const Words& words, std::int32_t node, std::int32_t last) {
  for (; node <= last; node = (node | 63) + 1) {
    const std::uint64_t word = words(place_of<kForward>(node) >> 6);
    const std::uint64_t ahead = kForward ? word >> (node & 63) : word << (node & 63);
    if (ahead != 0) return node + (kForward ? std::countr_zero(ahead) : std::countl_zero(ahead));
  }
  return node;
}

/// Scans along an axis for the end of the first wall beside it. The grid's margin ends every scan.
template <bool kForward>
void scan_axis(const PaddedLines& lines, const GridAxis& along, const GridAxis& across,
               const QuadrantFrame& frame, bool along_row, VisibleSet& visible) {
  const Band inside(lines, across, across.first_band());
  const Band outside(lines, across, across.band_behind());
  const std::int32_t wall =
      find_node<kForward>([&](std::int32_t word) { return ~(inside(word) & outside(word)); },
                          along.first_past(0), kMaxWorldSide);
  const bool is_inside = !is_free_in<kForward>(inside, wall);
  const Band& walled = is_inside ? inside : outside;
  const Band& open = is_inside ? outside : inside;
  const std::int32_t end = find_node<kForward>(
      [&](std::int32_t word) { return walled(word) | ~open(word); }, wall, kMaxWorldSide);
  const Fixed distance = along.end_before(end);
  visible.extend_to(along_row ? Offset{distance, {}} : Offset{{}, distance});
  if (is_free_in<kForward>(open, end))
    visible.add(frame.end_of_wall(along_row, distance, is_inside));
}

}  // namespace

/// Moves wedges across the bands, the steepest first. An obstacle splits a wedge in two.
///
///     origin
///       | .  .
///       |  .  +--+ far corner
///       |   . |##| .
///       |     +--+   .
///     near corner
template <bool kEastward>
class CellSweep::WedgeSweep {
 public:
  WedgeSweep(const NodeGrid& grid, const GridAxis& x, const GridAxis& y, const QuadrantFrame& frame,
             VisibleSet& visible, std::vector<PendingWork>& stack)
      : rows_(grid.rows()),
        x_(x),
        y_(y),
        last_node_(kEastward ? grid.tiling().columns * kTileSide : 0),
        frame_(frame),
        visible_(visible),
        stack_(stack) {}

  void run() {
    const Fixed one = Fixed::from_raw(1);
    sweep_wedge({side_through({{}, one}),
                 {{one, {}}, side_through({Fixed::from_int(kMaxWorldSide), one}).slope},
                 y_.first_band(),
                 x_.first_past(0)});
    while (!stack_.empty() && !visible_.is_cut_short()) {
      const PendingWork pending = stack_.back();
      stack_.pop_back();
      if (pending.near_corner) add_vertex(*pending.near_corner, true);
      visible_.extend_to(pending.depth);
      if (!pending.rest) continue;
      add_vertex(pending.rest->steep.offset, false);
      sweep_wedge(*pending.rest);
    }
  }

 private:
  static WedgeSide side_through(Offset offset) {
    return {offset, (std::int64_t{offset.x.raw()} << kCellBits) / std::max(offset.y.raw(), 1)};
  }

  void add_vertex(Offset corner, bool has_horizontal_wall) {
    visible_.add({frame_.to_world(corner), frame_.quadrant, has_horizontal_wall});
  }

  void put_off(const PendingWork& pending) {
    if (pending.rest || stack_.empty() || stack_.back().near_corner)
      return stack_.push_back(pending);
    // No vertex lies between this obstacle and the last.
    stack_.back().near_corner = pending.near_corner;
    stack_.back().depth = further_of(stack_.back().depth, pending.depth);
  }

  /// Moves a wedge on until obstacles close it. The rounded slopes only choose which nodes to read,
  /// with some to spare; exact products decide what is hidden.
  void sweep_wedge(Wedge wedge) {
    for (Fixed top = std::max(y_.top_of(wedge.band), Fixed{});;) {
      ++visible_.steps;
      const Fixed bottom = y_.top_of(wedge.band + 1);
      if (!cross_band(wedge, top, bottom)) return;
      top = bottom;
      wedge.band = y_.band_after(wedge.band);
      wedge.node = x_.first_past(wedge.steep.slope * top.raw() >> kCellBits);
    }
  }

  /// Clips the wedge at the first obstacle in its band, and saves the part beyond that for later.
  /// Returns false if nothing is left of the wedge.
  bool cross_band(Wedge& wedge, Fixed top, Fixed bottom) {
    const Band band(rows_, y_, wedge.band);
    const auto last = static_cast<std::int32_t>(std::min<std::int64_t>(
        x_.last_before((wedge.flat.slope + 1) * bottom.raw() >> kCellBits), last_node_));
    for (std::int32_t past = wedge.node;;) {
      const std::int32_t first =
          find_node<kEastward>([&](std::int32_t word) { return ~band(word); }, past, last);
      if (first > last) return true;
      const Offset near{x_.begin_of(first), bottom};
      if (!is_steeper(near, wedge.flat.offset)) return true;
      past =
          top == Fixed{} ? first + 1 : std::min(find_node<kEastward>(band, first, last), last + 1);
      const Offset far{x_.end_before(past), top};
      if (!is_steeper(wedge.steep.offset, far)) continue;

      const bool goes_on = is_steeper(wedge.steep.offset, near);
      PendingWork pending{{}, {far.x, bottom}, {}};
      if (goes_on && is_open_below(wedge.band, first)) pending.near_corner = near;
      if (is_steeper(far, wedge.flat.offset))
        pending.rest = Wedge{side_through(far), wedge.flat, wedge.band, past};
      put_off(pending);
      if (goes_on) wedge.flat = side_through(near);
      return goes_on;
    }
  }

  bool is_open_below(std::int32_t band, std::int32_t node) const {
    const Band below(rows_, y_, y_.band_after(band));
    return is_free_in<kEastward>(below, node - 1) && is_free_in<kEastward>(below, node);
  }

  const PaddedLines& rows_;
  GridAxis x_;
  GridAxis y_;
  std::int32_t last_node_;
  QuadrantFrame frame_;
  VisibleSet& visible_;
  std::vector<PendingWork>& stack_;
};

void CellSweep::find_visible(const NodeGrid& grid, Fixed radius, const QuadrantFrame& frame,
                             VisibleSet& visible) {
  stack_.clear();
  const GridAxis x(grid, radius, frame.origin.x, frame.x_sign());
  const GridAxis y(grid, radius, frame.origin.y, frame.y_sign());
  (frame.y_sign() > 0 ? scan_axis<true> : scan_axis<false>)(grid.columns(), y, x, frame, false,
                                                            visible);
  if (frame.x_sign() > 0) {
    WedgeSweep<true>(grid, x, y, frame, visible, stack_).run();
    scan_axis<true>(grid.rows(), x, y, frame, true, visible);
  } else {
    WedgeSweep<false>(grid, x, y, frame, visible, stack_).run();
    scan_axis<false>(grid.rows(), x, y, frame, true, visible);
  }
}

}  // namespace hullwalk::detail

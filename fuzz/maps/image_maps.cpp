// Masks: a pixel is a cell.

#include <fmt/format.h>
#include <png.h>

#include <array>
#include <charconv>
#include <cstdio>
#include <functional>
#include <memory>

#include "base/errors.hpp"
#include "maps/map_readers.hpp"
#include "platform/files.hpp"
#include "scene/words.hpp"

extern "C" {
#include <netpbm/pnm.h>
}

namespace hullwalk::farm {
namespace {

struct Rgba {
  std::uint8_t red;
  std::uint8_t green;
  std::uint8_t blue;
  std::uint8_t alpha;

  /// By the weights of ITU-R BT.601.
  int grey() const { return (299 * red + 587 * green + 114 * blue + 500) / 1000; }
  bool is_opaque() const { return alpha >= 128; }
};

using PixelTest = std::function<bool(Rgba)>;

PixelTest test_of(const std::string& term) {
  if (term == "dark" || term == "black")
    return [](Rgba p) { return p.is_opaque() && p.grey() < 128; };
  if (term == "light" || term == "white")
    return [](Rgba p) { return p.is_opaque() && p.grey() >= 128; };
  if (term == "opaque") return [](Rgba p) { return p.is_opaque(); };
  if (term == "transparent") return [](Rgba p) { return !p.is_opaque(); };
  if (const std::optional<NumberRange> greys = NumberRange::of(term))
    return [greys](Rgba p) { return p.is_opaque() && greys->holds(p.grey()); };
  int colour = 0;
  const char* end = term.data() + term.size();
  if (term.size() == 7 && term[0] == '#' &&
      std::from_chars(term.data() + 1, end, colour, 16).ptr == end)
    return [colour](Rgba p) {
      return p.is_opaque() && (p.red * 256 + p.green) * 256 + p.blue == colour;
    };
  throw InputError(
      "--blocked: for an image, give dark, light, opaque, transparent, greys such as 0-99 or a "
      "colour such as #ff0000, not " +
      in_quotes(term));
}

void block_pixels(CellMask& mask, const BlockedRule& rule, const std::vector<Rgba>& pixels) {
  for (const std::string& term :
       rule.is_default() ? std::vector<std::string>{"dark"} : rule.terms()) {
    const PixelTest fits = test_of(term);
    for (std::int64_t i = 0; i < std::ssize(pixels); ++i) {
      if (fits(pixels[static_cast<std::size_t>(i)])) mask.block(i % mask.width(), i / mask.width());
    }
  }
  if (rule.is_negated()) mask.invert();
}

}  // namespace

CellMask read_png_map(const std::filesystem::path& file, const BlockedRule& rule) {
  const std::string bytes = read_bytes(file);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, void (*)(png_image*)> owner(&image, png_image_free);
  const auto require = [&](int succeeded) {
    if (succeeded == 0)
      throw InputError(fmt::format("{}: this PNG cannot be read: {}", file.string(),
                                   static_cast<const char*>(image.message)));
  };
  require(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
  CellMask mask(file, image.width, image.height);
  image.format = PNG_FORMAT_RGBA;
  // Otherwise 16-bit greys would count as linear light, and come out brighter.
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  std::vector<Rgba> pixels(mask.cell_count());
  require(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
  block_pixels(mask, rule, pixels);
  return mask;
}

CellMask read_netpbm_map(const std::filesystem::path& file, const BlockedRule& rule) {
  std::string bytes = read_bytes(file) + "\n";
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(
      fmemopen(bytes.data(), bytes.size(), "r"), std::fclose);
  // The library would end the program if this returned.
  thread_local std::string name;
  name = file.string();
  pm_setusererrormsgfn([](const char* message) {
    throw InputError(name + ": this image cannot be read: " + message);
  });
  int width = 0;
  int height = 0;
  int format = 0;
  xelval brightest = 0;
  pnm_readpnminit(stream.get(), &width, &height, &brightest, &format);
  CellMask mask(file, width, height);
  const auto level = [&](xelval value) {
    return static_cast<std::uint8_t>((value * 255 + brightest / 2) / brightest);
  };
  std::vector<Rgba> pixels;
  pixels.reserve(mask.cell_count());
  std::vector<xel> row(static_cast<std::size_t>(width));
  for (int y = 0; y < height; ++y) {
    pnm_readpnmrow(stream.get(), row.data(), width, brightest, format);
    const bool is_grey = PNM_FORMAT_TYPE(format) != PPM_TYPE;
    for (const xel& one : row)
      pixels.push_back(
          {level(is_grey ? one.b : one.r), level(is_grey ? one.b : one.g), level(one.b), 255});
  }
  block_pixels(mask, rule, pixels);
  return mask;
}

}  // namespace hullwalk::farm

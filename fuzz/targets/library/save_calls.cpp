#include "base/scramble.hpp"
#include "targets/library/session.hpp"

namespace hullwalk::farm {
namespace {

/// As a tool that edits saves would, so that the checks behind the checksum are reached.
void mend_checksum(std::vector<std::uint8_t>& saved) {
  constexpr std::size_t kBytes = 8;
  const std::size_t body = saved.size() - kBytes;
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < body; ++i) sum = (sum ^ saved[i]) * 0x100000001B3 + 1;
  for (std::size_t i = 0; i < kBytes; ++i)
    saved[body + i] = static_cast<std::uint8_t>(detail::scrambled(sum) >> (8 * i));
}

/// Changes one byte, and checks that `load` refuses the save then, or when it is cut there. Returns
/// the changed save with a checksum that fits.
std::vector<std::uint8_t> tampered(Session& session, const std::vector<std::uint8_t>& saved,
                                   const auto& load) {
  std::vector<std::uint8_t> damaged = saved;
  const auto place = session.input.ConsumeIntegralInRange<std::size_t>(0, saved.size() - 1);
  damaged[place] ^= session.input.ConsumeIntegralInRange<std::uint8_t>(1, 255);
  require(!accepted(load(damaged).error()) && !load(std::span(saved).first(place)),
          "a damaged or cut save is refused");
  mend_checksum(damaged);
  return damaged;
}

}  // namespace

void reload_crowd(Session& session) {
  const auto load = [&](std::span<const std::uint8_t> bytes) {
    return Crowd::load(session.world, bytes);
  };
  Crowd& crowd = session.any_crowd();
  const std::vector<std::uint8_t> saved = crowd.save();
  Result<Crowd> again = load(saved);
  require(again && again->hash() == crowd.hash(), "a save loads as it was");

  const World copy = session.world.clone();
  Result<Crowd> twin = Crowd::load(copy, saved);
  require(accepted(twin.error()), "a save loads in a copy of its world");
  for (int tick = 0; tick < 3; ++tick) {
    crowd.tick();
    twin->tick();
    require(twin->hash() == crowd.hash(), "a loaded game plays on alike");
  }
  crowd = std::move(*again);

  Result<Crowd> edited = load(tampered(session, saved, load));
  require(!accepted(edited.error()) || load(edited->save()), "what loads can be saved again");
  for (int tick = 0; edited && tick < 3; ++tick) edited->tick();
}

void reload_world(Session& session) {
  const std::vector<std::uint8_t> saved = session.world.save();
  const Result<World> again = World::load(saved);
  require(again && again->hash() == session.world.hash() && again->save() == saved,
          "a save loads as it was");
  const Query query = session.query();
  Router ours;
  Router theirs;
  const Path& path = ours.find_path(session.world, query);
  const Path& loaded_path = theirs.find_path(*again, query);
  require(path.status == loaded_path.status && path.points == loaded_path.points &&
              path.work == loaded_path.work,
          "a loaded world gives the same answers");

  const Result<World> edited = World::load(tampered(session, saved, World::load));
  require(!accepted(edited.error()) || edited->clone().hash() == edited->hash(),
          "what loads can be saved again");
}

}  // namespace hullwalk::farm

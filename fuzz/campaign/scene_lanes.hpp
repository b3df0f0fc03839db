#pragma once

#include <filesystem>
#include <vector>

#include "campaign/lane.hpp"
#include "campaign/sweeps.hpp"
#include "drivers/driver.hpp"
#include "maps/map_file.hpp"

namespace hullwalk::farm {

/// The table of drivers, after one for each of these maps. Throws InputError for a bad map.
std::vector<Driver> drivers_with_maps(const std::vector<MapFile>& maps);

using SharedScenes = std::shared_ptr<const std::vector<Scene>>;
/// The small scenes of a home's corpus and suite.
SharedScenes known_scenes_of(const Home& home);

/// `subject` has the traits that the driver is to make scenes for.
Lane scene_lane(const Driver& driver, const SharedScenes& known_scenes, const SubjectSpec& spec,
                const Greeting& subject);
Lane sweep_lane(const Driver& driver, const std::shared_ptr<SweepCursor>& cursor,
                const SubjectSpec& spec, const Greeting& subject);
/// Plays again what the subject has passed in earlier runs. The sample must outlive it.
Lane passed_inputs_lane(const PassedSample& sample, const SubjectSpec& spec,
                        const std::string& subject);

}  // namespace hullwalk::farm

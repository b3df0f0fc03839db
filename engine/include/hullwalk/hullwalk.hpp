#pragma once

#include "hullwalk/decimal.hpp"
#include "hullwalk/error.hpp"
#include "hullwalk/fixed.hpp"
#include "hullwalk/geometry.hpp"
#include "hullwalk/path.hpp"
#include "hullwalk/queries.hpp"
#include "hullwalk/queue.hpp"
#include "hullwalk/route.hpp"
#include "hullwalk/router.hpp"
#include "hullwalk/terrain.hpp"
#include "hullwalk/walk.hpp"
#include "hullwalk/world.hpp"

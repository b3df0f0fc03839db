file(GLOB engine_sources CONFIGURE_DEPENDS src/*/*.cpp)
add_library(hullwalk_engine ${engine_sources})
add_library(hullwalk::engine ALIAS hullwalk_engine)
target_compile_features(hullwalk_engine PUBLIC cxx_std_20)
target_include_directories(hullwalk_engine PUBLIC include PRIVATE src)

if(HULLWALK_BUILD_SUBJECT OR HULLWALK_BUILD_FARM)
  # The float planners: subjects and baselines, never shipped.
  file(GLOB legacy_sources CONFIGURE_DEPENDS legacy/*.cpp)
  add_library(hullwalk_legacy STATIC ${legacy_sources})
  target_include_directories(hullwalk_legacy PUBLIC . src)
  target_link_libraries(hullwalk_legacy PUBLIC hullwalk_engine)
endif()

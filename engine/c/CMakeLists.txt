file(GLOB c_sources CONFIGURE_DEPENDS *.cpp)
add_library(hullwalk_c SHARED ${c_sources})
add_library(hullwalk::c ALIAS hullwalk_c)
compile_in_batches(hullwalk_c)
target_link_libraries(hullwalk_c PRIVATE hullwalk_engine)
target_include_directories(hullwalk_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include>)
target_compile_definitions(hullwalk_c PRIVATE HULLWALK_BUILDING_C_API
                           HULLWALK_VERSION="${PROJECT_VERSION}")
set_target_properties(hullwalk_c PROPERTIES OUTPUT_NAME hullwalk EXPORT_NAME c
                      VERSION ${PROJECT_VERSION} SOVERSION 0 CXX_VISIBILITY_PRESET hidden)
if(NOT HULLWALK_INSTALL)
  set_target_properties(hullwalk_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# Hidden visibility alone would still export the standard library's templates.
if(APPLE)
  target_link_options(hullwalk_c PRIVATE "LINKER:-exported_symbol,_hullwalk_*")
elseif(UNIX)
  target_link_options(hullwalk_c PRIVATE
                      "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()

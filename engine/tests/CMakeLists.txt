add_test_program(engine-tests
                 allocation_test.cpp crowd_orders_test.cpp crowd_test.cpp crowd_units_test.cpp
                 dead_end_test.cpp flow_test.cpp legacy_test.cpp number_test.cpp queue_test.cpp
                 route_test.cpp self_check_test.cpp shortest_test.cpp walk_test.cpp
                 world_save_test.cpp world_test.cpp worst_case_test.cpp)
target_link_libraries(engine-tests PRIVATE hullwalk_legacy)
target_compile_definitions(engine-tests PRIVATE
                           HULLWALK_SOURCE="${PROJECT_SOURCE_DIR}")

add_subdirectory(../examples/skirmish skirmish)
add_test(NAME Example.Skirmish COMMAND skirmish)

# What uses threads, and the engine with it, once more under ThreadSanitizer.
get_target_property(engine_sources hullwalk_engine SOURCES)
add_executable(engine-thread-tests queue_test.cpp crowd_thread_test.cpp ${engine_sources})
compile_in_batches(engine-thread-tests)
target_include_directories(engine-thread-tests PRIVATE ../include ../src)
target_compile_options(engine-thread-tests PRIVATE -O1 -fsanitize=thread
                       "$<$<CXX_COMPILER_ID:Clang>:SHELL:-mllvm -fast-isel>")
target_link_options(engine-thread-tests PRIVATE -fsanitize=thread)
target_link_libraries(engine-thread-tests PRIVATE GTest::gtest_main)
# Older sanitizers cannot place their memory where the kernel randomizes addresses widely.
add_test(NAME ThreadSanitizer.FindsNoRace
         COMMAND sh -c "if setarch -R true; then exec setarch -R \"$0\"; else exec \"$0\"; fi"
                 $<TARGET_FILE:engine-thread-tests>)

add_test_program(engine-debug-tests header_macros_test.cpp overflow_test.cpp)
set_source_files_properties(header_macros_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(engine-debug-tests PRIVATE ../include)
target_compile_options(engine-debug-tests PRIVATE -UNDEBUG)

enable_language(C)
add_executable(c-api-tests c_api_test.c)
target_link_libraries(c-api-tests PRIVATE hullwalk::c)
add_test(NAME CApi.FromC COMMAND c-api-tests)
add_test(NAME CApi.FromPython
         COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/c_api_test.py $<TARGET_FILE:hullwalk_c>)

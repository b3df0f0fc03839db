add_test_program(engine-tests
                 legacy_test.cpp number_test.cpp self_check_test.cpp walk_test.cpp world_test.cpp)
target_link_libraries(engine-tests PRIVATE hullwalk_legacy)

add_test_program(engine-debug-tests overflow_test.cpp)
target_include_directories(engine-debug-tests PRIVATE ../include)
target_compile_options(engine-debug-tests PRIVATE -UNDEBUG)

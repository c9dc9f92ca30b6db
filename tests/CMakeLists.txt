find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/system/|/fuzz/fuzzer.cpp")
add_executable(taut_tests ${sources})
target_include_directories(taut_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(taut_tests PRIVATE taut_api taut_batch taut_generators GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json)
target_compile_definitions(taut_tests PRIVATE TAUT_COMMAND="$<TARGET_FILE:taut>" TAUT_SOURCE="${PROJECT_SOURCE_DIR}")
# The tests compile in half the time, and the solver that they spend their time in is optimised all the same.
target_compile_options(taut_tests PRIVATE -O1)
add_dependencies(taut_tests taut)
taut_group_sources(taut_tests)
gtest_discover_tests(taut_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)

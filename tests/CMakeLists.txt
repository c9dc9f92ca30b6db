find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/system/|/peers/|/campaign/|/fuzz/fuzzer.cpp")
add_executable(taut_tests ${sources})
target_include_directories(taut_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(taut_tests PRIVATE taut_api taut_batch taut_generators GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json
                      pugixml::pugixml rapidcheck)
target_compile_definitions(taut_tests PRIVATE TAUT_COMMAND="$<TARGET_FILE:taut>" TAUT_SOURCE="${PROJECT_SOURCE_DIR}")
# The tests compile in half the time, and the solver that they spend their time in is optimised all the same.
target_compile_options(taut_tests PRIVATE -O1)
add_dependencies(taut_tests taut taut-verify)
taut_group_sources(taut_tests)
gtest_discover_tests(taut_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)

if(TAUT_PYTHON)
  add_test(NAME Python COMMAND Python::Interpreter -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_tests_properties(Python PROPERTIES TIMEOUT 600 ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python
                                         ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${PROJECT_BINARY_DIR})
endif()

# Only Clang links this one; see tools/fuzz.
add_executable(taut_fuzzer EXCLUDE_FROM_ALL fuzz/fuzzer.cpp)
target_include_directories(taut_fuzzer PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(taut_fuzzer PRIVATE taut_batch)
target_link_options(taut_fuzzer PRIVATE -fsanitize=fuzzer)

# tests/system builds it as users do. Here the linters see it.
add_executable(taut_example EXCLUDE_FROM_ALL system/example/example.cpp)
target_link_libraries(taut_example PRIVATE taut::taut)

# For tests/peers/compare.py.
add_executable(taut_outline EXCLUDE_FROM_ALL peers/outline.cpp)
target_include_directories(taut_outline PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(taut_outline PRIVATE taut_solver)

# The long run of docs/proofs.md. The tests have a short one.
add_executable(taut_campaign EXCLUDE_FROM_ALL campaign/campaign.cpp support/campaign.cpp)
target_include_directories(taut_campaign PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(taut_campaign PRIVATE taut_generators taut_solver)
set_target_properties(taut_campaign PROPERTIES UNITY_BUILD OFF)

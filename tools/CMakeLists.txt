file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(taut ${sources})
target_link_libraries(taut PRIVATE taut_batch taut_generators CLI11::CLI11)
set_target_properties(taut PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
taut_group_sources(taut)

# The command makes these from its tables.
add_custom_command(TARGET taut POST_BUILD COMMAND taut manual >taut.1 COMMAND taut completion >taut.bash
                   WORKING_DIRECTORY ${PROJECT_BINARY_DIR} BYPRODUCTS ${PROJECT_BINARY_DIR}/taut.1 ${PROJECT_BINARY_DIR}/taut.bash)

# The linker keeps only what the checker calls. A test holds that to be nothing of the solver's.
add_executable(taut-verify verifier/main.cpp heap.cpp)
target_include_directories(taut-verify PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(taut-verify PRIVATE taut_solver)
target_link_options(taut-verify PRIVATE LINKER:--gc-sections LINKER:--as-needed)
set_target_properties(taut-verify PROPERTIES UNITY_BUILD OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

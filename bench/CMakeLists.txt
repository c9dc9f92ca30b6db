find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(taut_bench ${sources})
target_link_libraries(taut_bench PRIVATE taut_generators Boost::headers benchmark::benchmark_main)
target_compile_definitions(taut_bench PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS)
taut_group_sources(taut_bench)

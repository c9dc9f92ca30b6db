# A program that uses Taut: the installed package or, given TAUT_URL, the source from git.
cmake_minimum_required(VERSION 3.25)
project(example CXX)

if(TAUT_URL)
  include(FetchContent)
  FetchContent_Declare(taut GIT_REPOSITORY ${TAUT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(taut)
else()
  find_package(taut 0.2 REQUIRED)
endif()

add_executable(example example.cpp)
target_link_libraries(example PRIVATE taut::taut)

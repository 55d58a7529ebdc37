cmake_minimum_required(VERSION 3.25)
project(summbv VERSION 0.1.0 DESCRIPTION "A symbolic executor for C" LANGUAGES C CXX)

option(SUMMBV_BUILD_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(SUMMBV_INSTALL "Make the install rules and the Debian package" ${PROJECT_IS_TOP_LEVEL})

if(NOT PROJECT_IS_TOP_LEVEL)
  # The including project's settings are for its own code, and may name another LLVM.
  foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_DIRECTORIES LINK_LIBRARIES)
    set_property(DIRECTORY PROPERTY ${property} "")
  endforeach()
  set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
endif()
if(NOT PROJECT_IS_TOP_LEVEL OR NOT CMAKE_BUILD_TYPE)
  # Unoptimised, a verifier would hold up the tests that use it.
  add_compile_options(-O2 -DNDEBUG)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
# Each target compiles as one file: most of the time would go to reading the same headers again.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

include(cmake/Dependencies.cmake)
include(cmake/Components.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/summbvTests.cmake)

add_subdirectory(lib)
add_subdirectory(tools/summbv)

if(SUMMBV_INSTALL)
  add_subdirectory(packaging)
endif()

if(SUMMBV_BUILD_TESTS)
  enable_testing()
  add_subdirectory(unittests)
  add_subdirectory(examples)
  add_subdirectory(benchmarks)
endif()

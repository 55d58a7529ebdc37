# A program that uses summbv and an LLVM of its own. SUMMBV_URL makes it fetch summbv.
cmake_minimum_required(VERSION 3.25)
project(host C CXX)
enable_testing()

find_package(LLVM REQUIRED CONFIG)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})
add_compile_options(-fno-rtti)

include(FetchContent)
FetchContent_Declare(summbv GIT_REPOSITORY "${SUMMBV_URL}" GIT_TAG main FIND_PACKAGE_ARGS)
FetchContent_MakeAvailable(summbv)

add_executable(host host.cpp)
target_link_libraries(host PRIVATE summbv::summbv LLVM)
add_test(NAME host COMMAND host ${CMAKE_CURRENT_SOURCE_DIR}/halves.c)

summbv_add_validation(agree FUNCTION halves.c FUNCTION_NAME divided SUMMARY_NAME shifted EXPECT exact
                      OPTIONS --assume "n >= 0 && n != ';'")
summbv_add_validation(differ FUNCTION halves.c FUNCTION_NAME divided SUMMARY_NAME shifted)
summbv_add_check(finds SOURCES halves.c ENTRY doubled EXPECT signed-overflow TIMEOUT 60)
summbv_add_check(misses SOURCES halves.c ENTRY divided EXPECT FALSE)
summbv_add_check(refuses SOURCES halves.c ENTRY absent EXPECT FALSE)

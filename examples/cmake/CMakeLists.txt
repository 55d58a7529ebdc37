# A C project that runs summbv among its tests. It uses an installed summbv, or else builds the one at SUMMBV_URL.
cmake_minimum_required(VERSION 3.25)
project(words C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
enable_testing()

include(FetchContent)
FetchContent_Declare(summbv GIT_REPOSITORY "${SUMMBV_URL}" GIT_TAG main FIND_PACKAGE_ARGS 0.1)
FetchContent_MakeAvailable(summbv)

add_library(words words.c)
target_include_directories(words PUBLIC include)
target_compile_definitions(words PUBLIC "SEPARATOR=' '")

summbv_add_check(count_is_safe SOURCES words.c ENTRY countWords COMPILE_COMMANDS OPTIONS --arraysize 12)
summbv_add_validation(count_is_right FUNCTION reference.c SUMMARY words.c EXPECT exact COMPILE_COMMANDS
                      OPTIONS --arraysize 1..12)

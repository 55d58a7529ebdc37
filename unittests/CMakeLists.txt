find_package(Catch2 2.13 REQUIRED)
# Test files are free to use the same names.
set(CMAKE_UNITY_BUILD OFF)

add_library(summbv_test_main STATIC main.cpp)
target_compile_options(summbv_test_main PRIVATE -O0)
target_link_libraries(summbv_test_main PUBLIC Catch2::Catch2)
target_include_directories(summbv_test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

# summbv_add_unittest(NAME SOURCES files... LINKS libraries...)
function(summbv_add_unittest name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  add_executable(${name}_tests ${arg_SOURCES})
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unittests/bin)
  # Tests are quick to run, and would be slow to optimise.
  target_compile_options(${name}_tests PRIVATE -O0)
  target_link_libraries(${name}_tests PRIVATE summbv_test_main ${arg_LINKS})
  add_test(NAME unit.${name} COMMAND ${name}_tests)
endfunction()

# summbv_add_script_tests(PREFIX SCRIPT [ARGUMENT...]): a test for each function test_* of a script that uses
# tool/harness.sh.
function(summbv_add_script_tests prefix script)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
  file(STRINGS ${script} functions REGEX "^test_[a-z_0-9]+\\(\\)")
  list(TRANSFORM functions REPLACE "^test_([a-z_0-9]+).*" "\\1")
  foreach(name IN LISTS functions)
    add_test(NAME ${prefix}.${name}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} $<TARGET_FILE:summbv_tool> ${name} ${ARGN})
    set_tests_properties(${prefix}.${name} PROPERTIES TIMEOUT 300)
  endforeach()
endfunction()

add_subdirectory(docs)
add_subdirectory(fuzz)
if(SUMMBV_INSTALL)
  add_subdirectory(package)
endif()

foreach(folder api engine frontend libc tool trust check witness prove suite)
  add_subdirectory(${folder})
endforeach()

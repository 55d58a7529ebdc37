find_package(yaml-cpp REQUIRED CONFIG)
find_library(SUMMBV_YAML_ARCHIVE libyaml-cpp.a REQUIRED)
mark_as_advanced(SUMMBV_YAML_ARCHIVE)

# A program starts sooner with the archive, which Debian does not build for use in a shared library.
set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
summbv_add_component(check
  SOURCES check.cpp coverage.cpp findings.cpp fuzzer.cpp idle_loops.cpp instance.cpp leaks.cpp
          reduce.cpp run.cpp runner.cpp
          search.cpp startup.cpp summaries.cpp summary_guard.cpp target.cpp task.cpp tracer.cpp
  USES validate
  LINKS $<IF:${is_program},${SUMMBV_YAML_ARCHIVE},yaml-cpp>)

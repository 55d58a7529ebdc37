find_package(yaml-cpp REQUIRED CONFIG)
find_library(SUMMBV_YAML_ARCHIVE libyaml-cpp.a REQUIRED)
mark_as_advanced(SUMMBV_YAML_ARCHIVE)

# A program starts sooner with the archive, which Debian does not build for use in a shared library.
set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
summbv_add_component(files
  SOURCES compile_commands.cpp compiler_flags.cpp files.cpp finding_names.cpp property.cpp suggestion.cpp task.cpp
          yaml_file.cpp
  LINKS summbv_rapidjson $<IF:${is_program},${SUMMBV_YAML_ARCHIVE},yaml-cpp>)

summbv_add_component(report SOURCES
  call.cpp data.cpp json.cpp json_parts.cpp names.cpp outcome_table.cpp terminal.cpp text.cpp text_parts.cpp
  check_files.cpp check_json.cpp check_replay.cpp check_text.cpp prove_text.cpp statistics_text.cpp witness_text.cpp
  harness.cpp native.cpp process.cpp replay.cpp reproducer.cpp source_names.cpp
  # Reports -> records -> JUnit, SARIF and HTML.
  listings.cpp record.cpp regions.cpp standings.cpp
  html.cpp html_memory.cpp html_sources.cpp junit.cpp markup.cpp sarif.cpp
  USES program
  LINKS summbv_rapidjson)
target_compile_definitions(summbv_report PRIVATE SUMMBV_VERSION="${PROJECT_VERSION}")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.css page.js)
file(READ page.css style)
file(READ page.js script)
file(CONFIGURE OUTPUT page_assets.inc @ONLY CONTENT [[
constexpr const char* pageStyle = R"css(@style@)css";
constexpr const char* pageScript = R"js(@script@)js";
]])

# A reproducer stands in for the headers that drivers include.
set(driver_headers "")
foreach(name klee/klee.h seahorn/seahorn.h)
  set(header ${PROJECT_SOURCE_DIR}/lib/runtime/library/include/${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(APPEND driver_headers "{\"${name}\", R\"c(${text})c\"},\n")
endforeach()
file(CONFIGURE OUTPUT driver_headers.inc CONTENT "@driver_headers@" @ONLY)
target_include_directories(summbv_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

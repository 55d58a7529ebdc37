find_package(RapidJSON 1.1 REQUIRED CONFIG)

summbv_add_component(report SOURCES
  call.cpp data.cpp json.cpp names.cpp outcome_table.cpp terminal.cpp text.cpp
  harness.cpp process.cpp replay.cpp reproducer.cpp source_names.cpp
  USES program)
target_include_directories(summbv_report SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS})

summbv_add_component(suite
  SOURCES cache.cpp discovery.cpp file_log.cpp json.cpp merge.cpp suite.cpp table.cpp worker.cpp
  USES report
  LINKS summbv_check summbv_rapidjson Threads::Threads)
target_compile_definitions(summbv_suite PRIVATE SUMMBV_VERSION="${PROJECT_VERSION}")

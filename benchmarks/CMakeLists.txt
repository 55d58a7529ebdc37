add_executable(api_benchmark api.cpp)
target_link_libraries(api_benchmark PRIVATE summbv::summbv)

add_test(NAME benchmarks
         COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/run_test.py $<TARGET_FILE:summbv_tool> $<TARGET_FILE:api_benchmark>)

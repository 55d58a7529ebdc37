summbv_add_unittest(check SOURCES check_test.cpp summaries_test.cpp LINKS summbv_check summbv_report summbv_trust)
summbv_add_unittest(check_generated SOURCES generated_test.cpp LINKS summbv_check summbv_trust)
summbv_add_unittest(check_strategy SOURCES strategy_test.cpp LINKS summbv_check summbv_trust)
target_compile_definitions(check_strategy_tests PRIVATE SUMMBV_SHIPPED_SUMMARIES="${PROJECT_SOURCE_DIR}/examples/libc")

add_test(NAME tool.check COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/end_to_end.sh $<TARGET_FILE:summbv_tool>
                                 ${PROJECT_SOURCE_DIR}/docs/check.md)
set_tests_properties(tool.check PROPERTIES TIMEOUT 120)

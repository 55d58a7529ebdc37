summbv_add_unittest(options SOURCES options_test.cpp formats_test.cpp LINKS summbv_options)
target_compile_definitions(options_tests PRIVATE SUMMBV_MANUAL="${PROJECT_SOURCE_DIR}/docs/validate.md")

summbv_add_unittest(report SOURCES report_test.cpp replay_test.cpp LINKS summbv_report)

foreach(script end_to_end.sh formats.sh limits.sh)
  summbv_add_script_tests(tool ${script})
endforeach()

set(cases ${PROJECT_SOURCE_DIR}/unittests/cases)
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${cases} ${cases}/validate/*.c ${cases}/validate-real/*.c
  ${cases}/corners/*.c ${cases}/check/*.c ${cases}/prove/*.c)
foreach(file IN LISTS files)
  string(REGEX REPLACE "^(.*)/(.*)\\.c$" "\\1.\\2" name ${file})
  add_test(NAME case.${name} COMMAND ${CMAKE_COMMAND} -DSUMMBV=$<TARGET_FILE:summbv_tool> -DCASE=${cases}/${file}
    -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/results/${name} -P ${CMAKE_CURRENT_SOURCE_DIR}/run_case.cmake)
  set_tests_properties(case.${name} PROPERTIES TIMEOUT 120)
endforeach()

summbv_add_script_tests(suite suite.sh)

find_package(Python3 REQUIRED)
foreach(name formats page)
  add_test(NAME reports.${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(reports.${name} PROPERTIES ENVIRONMENT SUMMBV=$<TARGET_FILE:summbv_tool> TIMEOUT 300)
endforeach()

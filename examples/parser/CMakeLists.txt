set(buggy "buggy.c:[0-9:]+ error: read of size 1 at offset 10 in 'text'.*FALSE: 1 finding")
set(fixed "^TRUE")
foreach(version buggy fixed)
  add_test(NAME example.parser.${version} COMMAND summbv_tool check ${version}.c driver.c
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(example.parser.${version} PROPERTIES PASS_REGULAR_EXPRESSION "${${version}}" TIMEOUT 120)
endforeach()

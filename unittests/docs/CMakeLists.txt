find_package(Python3 REQUIRED)
file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/examples/*/README.md)
if(NOT SUMMBV_INSTALL)
  list(REMOVE_ITEM pages docs/install.md docs/cmake.md)
endif()

foreach(page IN LISTS pages)
  string(REGEX REPLACE "^docs/|(/README)?\\.md$" "" name ${page})
  string(REPLACE / . name ${name})
  add_test(NAME docs.${name} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run_page.py
                                     ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${page})
  set_tests_properties(docs.${name} PROPERTIES TIMEOUT 300)
endforeach()

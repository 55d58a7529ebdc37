# summbv_add_component(NAME SOURCES files... [USES components...] [LINKS libraries...])
#
# Makes the static library summbv_NAME from the folder lib/NAME. It sees only its own headers and those of
# the components that it uses, so an include against the layering does not compile.
function(summbv_add_component name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;LINKS")
  set(view ${PROJECT_BINARY_DIR}/views/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${view}/${name} SYMBOLIC)
  list(TRANSFORM arg_USES PREPEND summbv_)

  add_library(summbv_${name} STATIC ${arg_SOURCES})
  set_target_properties(summbv_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(summbv_${name} PUBLIC ${view} ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(summbv_${name} PUBLIC ${arg_USES} summbv_llvm_support PRIVATE ${arg_LINKS})
  set_property(GLOBAL APPEND PROPERTY SUMMBV_COMPONENTS summbv_${name})
endfunction()

# CTest tests that run summbv. Paths are relative to the calling folder, and OPTIONS go to the tool as they are.
# With COMPILE_COMMANDS, each source gets the flags that this build compiles it with.
#
#   summbv_add_validation(NAME [FUNCTION file] [SUMMARY file] [FUNCTION_NAME name] [SUMMARY_NAME name]
#                         [EXPECT exact|under|over] [SOURCES file...] [CONFIG file] [COMPILE_COMMANDS]
#                         [TIMEOUT seconds] [OPTIONS option...])
#
#   summbv_add_check(NAME [ENTRY function] [EXPECT TRUE|FALSE|kind] [SOURCES file...] [CONFIG file]
#                    [COMPILE_COMMANDS] [TIMEOUT seconds] [OPTIONS option...])
cmake_policy(PUSH)
cmake_policy(VERSION 3.25)

# Parses the caller's arguments into arg_*, and those that both functions take into the list `words`.
macro(_summbv_parse_test own_keywords)
  cmake_parse_arguments(PARSE_ARGV 1 arg "COMPILE_COMMANDS" "CONFIG;EXPECT;TIMEOUT;${own_keywords}" "SOURCES;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${CMAKE_CURRENT_FUNCTION}: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(DEFINED arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "${CMAKE_CURRENT_FUNCTION}: no value for ${arg_KEYWORDS_MISSING_VALUES}")
  endif()
  set(words "")
  _summbv_pass(SOURCES --lib)
  _summbv_pass(CONFIG -config)
  _summbv_pass(EXPECT --expect)
  _summbv_pass(TIMEOUT --timeout)
  if(arg_COMPILE_COMMANDS)
    if(NOT CMAKE_EXPORT_COMPILE_COMMANDS)
      message(FATAL_ERROR "${CMAKE_CURRENT_FUNCTION}: COMPILE_COMMANDS needs CMAKE_EXPORT_COMPILE_COMMANDS to be ON")
    endif()
    list(APPEND words --compile-commands ${CMAKE_BINARY_DIR}/compile_commands.json)
  endif()
endmacro()

macro(_summbv_pass keyword option)
  if(DEFINED arg_${keyword})
    list(APPEND words ${option} ${arg_${keyword}})
  endif()
endmacro()

# CTest runs tests side by side, so each takes one thread. Files go to the build folder.
macro(_summbv_add_test command)
  add_test(NAME ${name}
           COMMAND summbv::tool ${command} ${words} --jobs 1 --results ${CMAKE_CURRENT_BINARY_DIR}/summbv-results/${name}
                   ${arg_OPTIONS}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS summbv)
endmacro()

function(summbv_add_validation name)
  _summbv_parse_test("FUNCTION;SUMMARY;FUNCTION_NAME;SUMMARY_NAME")
  _summbv_pass(FUNCTION -func)
  _summbv_pass(SUMMARY -summ)
  _summbv_pass(FUNCTION_NAME --funcname)
  _summbv_pass(SUMMARY_NAME --summname)
  _summbv_add_test(validate)
endfunction()

function(summbv_add_check name)
  _summbv_parse_test(ENTRY)
  _summbv_pass(ENTRY --entry)
  _summbv_add_test(check)
endfunction()

cmake_policy(POP)

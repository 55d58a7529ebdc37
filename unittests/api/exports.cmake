# Fails unless LIBRARY exports summbv's API and nothing else.
execute_process(COMMAND ${NM} --dynamic --defined-only --demangle ${LIBRARY}
                OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
if(NOT symbols MATCHES " summbv::validate\\(" OR NOT symbols MATCHES " summbv::Executor::run\\(")
  message(FATAL_ERROR "The API is not exported:\n${symbols}")
endif()
string(REGEX REPLACE "[0-9a-f]+ . ((typeinfo|typeinfo name|vtable) for )?summbv::[A-Za-z]+[^\n]*\n" "" others "${symbols}")
string(REGEX MATCHALL "[^\n]*(llvm|clang|z3|summbv::[a-z]+)::[^\n]*" internals "${symbols}")
if(others OR internals)
  message(FATAL_ERROR "More than the API is exported:\n${others}${internals}")
endif()

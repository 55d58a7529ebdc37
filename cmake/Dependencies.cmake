find_package(Threads REQUIRED)

# LLVM's CMake package would share its targets and its cache entries with any other LLVM of a project that
# includes this one. llvm-config shares nothing.
find_program(SUMMBV_LLVM_CONFIG NAMES llvm-config-19 llvm-config REQUIRED)

# summbv_ask_llvm(VARIABLE ARGUMENT...) sets the variable to the words that llvm-config prints.
function(summbv_ask_llvm variable)
  execute_process(COMMAND ${SUMMBV_LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE answer COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(answer UNIX_COMMAND "${answer}")
  set(${variable} ${answer} PARENT_SCOPE)
endfunction()

set(LLVM_VERSION_MAJOR 19)
summbv_ask_llvm(llvm_version --version)
if(NOT llvm_version MATCHES "^${LLVM_VERSION_MAJOR}\\.")
  message(FATAL_ERROR "summbv needs LLVM 19, and SUMMBV_LLVM_CONFIG (${SUMMBV_LLVM_CONFIG}) is of ${llvm_version}")
endif()
summbv_ask_llvm(LLVM_INCLUDE_DIRS --includedir)
summbv_ask_llvm(LLVM_LIBRARY_DIR --libdir)
summbv_ask_llvm(LLVM_TOOLS_BINARY_DIR --bindir)

summbv_ask_llvm(llvm_support --link-static --libfiles --system-libs support)
add_library(summbv_llvm_support INTERFACE)
target_include_directories(summbv_llvm_support SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(summbv_llvm_support INTERFACE ${llvm_support})

find_package(RapidJSON 1.1 REQUIRED CONFIG)
add_library(summbv_rapidjson INTERFACE)
target_include_directories(summbv_rapidjson SYSTEM INTERFACE ${RAPIDJSON_INCLUDE_DIRS})

# Z3_ROOT picks another Z3 than the system's.
find_path(SUMMBV_Z3_INCLUDE z3.h HINTS ${Z3_ROOT}/include $ENV{Z3_ROOT}/include REQUIRED)
find_library(SUMMBV_Z3_LIBRARY z3 HINTS ${Z3_ROOT}/lib ${Z3_ROOT}/bin $ENV{Z3_ROOT}/lib REQUIRED)
add_library(summbv_z3 INTERFACE)
target_include_directories(summbv_z3 SYSTEM INTERFACE ${SUMMBV_Z3_INCLUDE})
target_link_libraries(summbv_z3 INTERFACE ${SUMMBV_Z3_LIBRARY})

# summbv's libc as bitcode for each data model, and the summaries of examples/libc, embedded in one library.
set(libc_sources
    allocation arithmetic conversion ctype errors exit format format_float fortify input math output scan
    sort string wide_string)

# Optimisation would hide faults, and built-ins would turn a definition into a call of itself.
set(libc_flags
    -std=gnu17 -D_GNU_SOURCE -O0 -fno-builtin -fwrapv -ffp-contract=off -fno-math-errno -fno-stack-protector
    -fno-pic -msse2 -mfpmath=sse -Wall -Wextra -Werror -I${CMAKE_CURRENT_BINARY_DIR})

add_executable(summbv_list_messages list_messages.c)
set_target_properties(summbv_list_messages PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT messages.inc COMMAND summbv_list_messages > messages.inc DEPENDS summbv_list_messages)

set(embedded_files)
set(embedded_list)
foreach(bits 32 64)
  set(modules)
  foreach(name ${libc_sources})
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/libc/${name}.c)
    set(module ${CMAKE_CURRENT_BINARY_DIR}/${name}${bits}.bc)
    add_custom_command(
      OUTPUT ${module}
      COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang -m${bits} ${libc_flags} -MD -MF ${module}.d -emit-llvm -c ${source}
              -o ${module}
      DEPENDS ${source} messages.inc
      DEPFILE ${module}.d
      VERBATIM)
    list(APPEND modules ${module})
  endforeach()
  set(libc ${CMAKE_CURRENT_BINARY_DIR}/libc${bits}.bc)
  add_custom_command(
    OUTPUT ${libc}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-link ${modules} -o ${libc}
    DEPENDS ${modules}
    VERBATIM)
  list(APPEND embedded_files ${libc})
  string(APPEND embedded_list "SUMMBV_LIBC(${bits}, \"${libc}\")\n")
endforeach()

# The summary that ships for NAME is examples/libc/NAME/NAME.c.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/libc/*/*.c)
foreach(file ${examples})
  cmake_path(GET file STEM name)
  if(file MATCHES "/${name}/${name}\\.c$")
    list(APPEND embedded_files ${file})
    string(APPEND embedded_list "SUMMBV_SUMMARY(${name}, \"${file}\")\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT embedded_files.inc CONTENT "${embedded_list}")

summbv_add_component(runtime_library SOURCES embedded.cpp)
target_include_directories(summbv_runtime_library PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(embedded.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON OBJECT_DEPENDS "${embedded_files}")

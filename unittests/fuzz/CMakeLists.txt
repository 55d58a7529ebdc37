# A libFuzzer target for each parser that we wrote. As tests they make a short, seeded run.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR SUMMBV_SANITIZE MATCHES thread)
  return()
endif()

# Only the parsers' components report coverage, which would slow the engine's tests down.
if(SUMMBV_SANITIZE)
  foreach(target summbv_options summbv_files summbv_witness summbv_report summbv_suite)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
endif()

add_executable(fuzz_parsers parsers.cpp)
set_target_properties(fuzz_parsers PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unittests/bin)
target_include_directories(fuzz_parsers PRIVATE ..)
target_compile_options(fuzz_parsers PRIVATE -O0 -fsanitize=fuzzer)
target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)
target_link_libraries(fuzz_parsers PRIVATE summbv_options summbv_witness summbv_report summbv_suite)

file(GLOB parsers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/seeds seeds/*)
foreach(parser IN LISTS parsers)
  add_test(NAME fuzz.${parser}
           COMMAND ${PROJECT_SOURCE_DIR}/scripts/fuzz $<TARGET_FILE:fuzz_parsers> ${parser} -runs=2000 -seed=1)
endforeach()

# The bitcode that summbv embeds, compiled to native code and compared with glibc. Its symbols get the prefix
# `model_`, so that both can be in one program. The tests are C, to run on both data models.
set(areas allocation ctype errors exit format fortify integers math output scan sort strings wide_strings)
list(TRANSFORM areas APPEND .c OUTPUT_VARIABLE sources)

foreach(bits 32 64)
  set(libc ${PROJECT_BINARY_DIR}/lib/runtime/library/libc${bits}.bc)
  add_custom_command(
    OUTPUT model${bits}.o
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/opt -passes=rewrite-symbols
            -rewrite-map-file=${CMAKE_CURRENT_SOURCE_DIR}/rename.yaml ${libc} -o model${bits}.bc
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang -m${bits} -fno-pic -c model${bits}.bc -o model${bits}.o
    DEPENDS summbv_runtime_library ${libc} rename.yaml
    VERBATIM)
  add_executable(libc${bits}_tests harness.c ${sources} model${bits}.o)
  set_target_properties(libc${bits}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unittests/bin)
  target_compile_definitions(libc${bits}_tests PRIVATE _GNU_SOURCE)
  target_compile_options(libc${bits}_tests PRIVATE -m${bits} -O0 -fno-builtin -Wno-format -Wno-nonnull)
  target_link_options(libc${bits}_tests PRIVATE -m${bits} -no-pie)
  # And nothing that a sanitized build gives every other program.
  set_property(TARGET libc${bits}_tests PROPERTY LINK_LIBRARIES m)
  add_test(NAME unit.libc${bits} COMMAND libc${bits}_tests)
endforeach()

summbv_add_unittest(embedded SOURCES embedded_test.cpp LINKS summbv_runtime_library)
target_include_directories(embedded_tests PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_compile_definitions(embedded_tests PRIVATE SUMMBV_SUMMARIES="${PROJECT_SOURCE_DIR}/examples/libc"
                                                  SUMMBV_BITCODE="${PROJECT_BINARY_DIR}/lib/runtime/library")

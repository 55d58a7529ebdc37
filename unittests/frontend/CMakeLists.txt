summbv_add_unittest(frontend
  SOURCES harness.cpp print.cpp verify.cpp
    compile_test.cpp decode_test.cpp link_test.cpp meaning_test.cpp reflection_test.cpp signature_test.cpp
  LINKS summbv_frontend)

find_program(SUMMBV_CLANG clang PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)
target_compile_definitions(frontend_tests PRIVATE
  SUMMBV_CLANG="${SUMMBV_CLANG}" SUMMBV_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")

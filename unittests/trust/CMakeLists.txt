# summbv against native runs. The C in c/ is compiled while the tests run, together with what they generate.
add_library(summbv_trust OBJECT grammar.cpp oracle.cpp workspace.cpp)
target_compile_options(summbv_trust PRIVATE -O0)
target_include_directories(summbv_trust PUBLIC .. ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(summbv_trust PUBLIC
  SUMMBV_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang"
  SUMMBV_TRUST_C="${CMAKE_CURRENT_SOURCE_DIR}/c"
  SUMMBV_SUMMARIES="${PROJECT_SOURCE_DIR}/examples/libc")

foreach(name pairs mutants pitfalls interpreter)
  summbv_add_unittest(trust_${name} SOURCES ${name}_test.cpp LINKS summbv_trust summbv_validate)
endforeach()

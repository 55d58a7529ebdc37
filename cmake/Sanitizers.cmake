set(SUMMBV_SANITIZE "" CACHE STRING "Sanitizers for all C++, as -fsanitize takes them")
if(NOT SUMMBV_SANITIZE)
  return()
endif()

# The C in this tree is what summbv reads, or is compared with glibc's, so it stays as it is.
set(flags -fsanitize=${SUMMBV_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -gline-tables-only)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${flags}>")
add_link_options($<$<LINK_LANGUAGE:CXX>:-fsanitize=${SUMMBV_SANITIZE}>)
target_compile_options(summbv_rapidjson INTERFACE -fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/sanitizer_ignorelist.txt)
# Parts of Clang's archives refer to parts of LLVM that we neither use nor link.
add_link_options(LINKER:--gc-sections)

add_library(summbv_sanitizer_defaults OBJECT ${CMAKE_CURRENT_LIST_DIR}/sanitizer_defaults.c)
set_target_properties(summbv_sanitizer_defaults PROPERTIES POSITION_INDEPENDENT_CODE ON)
link_libraries(summbv_sanitizer_defaults)

# The target summbv_clang: the parts of Clang and LLVM that turn C into IR and read IR, linked statically.

# Debian's ClangConfig.cmake ties Clang's archives to the shared LLVM, which is slow to load.
set(clang_archives "")
foreach(part CodeGen Frontend Parse Serialization Sema Analysis ASTMatchers APINotes Edit AST Lex Basic Support)
  find_library(SUMMBV_CLANG_${part} libclang${part}.a PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH REQUIRED)
  mark_as_advanced(SUMMBV_CLANG_${part})
  list(APPEND clang_archives ${SUMMBV_CLANG_${part}})
endforeach()
list(JOIN clang_archives "," clang_archives)

summbv_ask_llvm(llvm_archives --link-static --libfiles
  asmparser bitreader core coverage frontenddriver frontendhlsl frontendopenmp targetparser)
list(REMOVE_ITEM llvm_archives ${llvm_support})

add_library(summbv_clang INTERFACE)
target_link_libraries(summbv_clang INTERFACE "$<LINK_GROUP:RESCAN,${clang_archives}>" ${llvm_archives} summbv_llvm_support)

# summbv_embed_clang_headers(FILE)
#
# Writes a C++ file that defines `resourceHeaders()`: Clang's portable headers, its x86 intrinsics, and the
# headers that drivers include.
function(summbv_embed_clang_headers output)
  set(folder ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include)
  file(GLOB names RELATIVE ${folder} ${folder}/std*.h ${folder}/__std*.h ${folder}/*intrin.h ${folder}/__wmm*.h)
  list(FILTER names EXCLUDE REGEX "^(htm|htmxl|larch|lasx|lsx|s390|vec|vel)?intrin\\.h$")
  list(APPEND names cpuid.h float.h inttypes.h iso646.h limits.h mm3dnow.h mm_malloc.h tgmath.h unwind.h varargs.h)
  set(driver_names klee/klee.h seahorn/seahorn.h)

  set(includes "")
  set(entries "")
  set(offset 0)
  foreach(name IN LISTS names driver_names)
    if(name IN_LIST driver_names)
      set(folder ${PROJECT_SOURCE_DIR}/lib/runtime/library/include)
    endif()
    file(SIZE ${folder}/${name} size)
    string(APPEND includes ".incbin \"${folder}/${name}\"\n.byte 0\n")
    string(APPEND entries "      {\"${name}\", {summbvClangHeaders + ${offset}, ${size}}},\n")
    math(EXPR offset "${offset} + ${size} + 1")
    # The offsets hold only for these very files.
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
  endforeach()
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ClangHeaders.cpp.in ${output} @ONLY)
endfunction()

include(${PROJECT_SOURCE_DIR}/cmake/Clang.cmake)
summbv_embed_clang_headers(${CMAKE_CURRENT_BINARY_DIR}/resource_headers.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/resource_headers.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

summbv_add_component(frontend
  SOURCES
    # Files -> units.
    ast_rewriter.cpp bitcode.cpp c_compiler.cpp clang_options.cpp compile.cpp declarations.cpp expressions.cpp
    supplier.cpp translation.cpp unit.cpp ${CMAKE_CURRENT_BINARY_DIR}/resource_headers.cpp
    nesting.cpp observed.cpp outline.cpp
    add_lifetime_marks.cpp apply_lifetime_marks.cpp scope_tree.cpp temporaries.cpp
    # Units -> programs.
    constants.cpp debug_types.cpp linker.cpp shape.cpp signature.cpp symbol_search.cpp
    # IR -> a draft -> code.
    builder.cpp decoder.cpp draft.cpp float_expansions.cpp integer_expansions.cpp locals.cpp lower_calls.cpp
    lower_control.cpp lower_intrinsics.cpp lower_memory.cpp lower_values.cpp sanitizer_checks.cpp
    block_order.cpp finish.cpp simplify_blocks.cpp simplify_registers.cpp
  USES program
  LINKS summbv_clang)

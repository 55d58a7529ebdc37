# Seeded property tests. `--rng-seed N` runs an executable on other cases.
add_library(summbv_expressions OBJECT expressions.cpp)
target_compile_options(summbv_expressions PRIVATE -O0)
target_link_libraries(summbv_expressions PUBLIC summbv_solver summbv_z3)

summbv_add_unittest(term SOURCES term_test.cpp float_test.cpp LINKS summbv_expressions)
summbv_add_unittest(solver SOURCES solver_test.cpp diagram_test.cpp LINKS summbv_expressions)
summbv_add_unittest(memory SOURCES memory_test.cpp LINKS summbv_memory)

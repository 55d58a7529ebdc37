summbv_add_component(term
  SOURCES byte_tables.cpp copier.cpp estimate.cpp evaluator.cpp floats.cpp fold.cpp polynomials.cpp range.cpp rewrite_arithmetic.cpp
          rewrite_bits.cpp rewrite_compare.cpp rewrite_logic.cpp substitute.cpp terms.cpp
  USES support)

summbv_add_component(horn
  SOURCES algebra.cpp clause_solver.cpp encoding.cpp formula.cpp integer_encoding.cpp rules.cpp spacer.cpp
  USES solver
  LINKS summbv_z3)

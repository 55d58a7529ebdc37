summbv_add_component(solver
  SOURCES bit_solver.cpp blaster.cpp cases.cpp circuit.cpp facts.cpp groups.cpp local_search.cpp path_condition.cpp
          quantifiers.cpp sat.cpp solver.cpp witness_terms.cpp z3_solver.cpp z3_translator.cpp
  USES term
  LINKS summbv_z3 Threads::Threads)

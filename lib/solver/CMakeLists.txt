summbv_add_component(solver
  SOURCES abstraction.cpp bit_solver.cpp blaster.cpp cases.cpp circuit.cpp conflicts.cpp cubes.cpp diagrams.cpp
          facts.cpp groups.cpp lifting.cpp local_search.cpp
          mentions.cpp path_condition.cpp path_copier.cpp paths.cpp quantifiers.cpp sat.cpp solver.cpp speculation.cpp
          witness_terms.cpp z3_solver.cpp z3_translator.cpp
  USES term
  LINKS summbv_z3 Threads::Threads)
add_subdirectory(horn)

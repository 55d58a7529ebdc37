summbv_add_component(program
  SOURCES code.cpp compile_commands.cpp files.cpp finding.cpp print.cpp property.cpp reflection.cpp
  USES support)

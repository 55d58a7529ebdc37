summbv_add_component(program SOURCES code.cpp finding.cpp print.cpp property.cpp reflection.cpp USES support)

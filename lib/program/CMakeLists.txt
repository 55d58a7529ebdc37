summbv_add_component(program SOURCES code.cpp reflection.cpp USES support files)

summbv_add_component(executor SOURCES call.cpp executor.cpp path.cpp value.cpp USES inputs runtime frontend)

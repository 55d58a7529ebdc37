summbv_add_component(memory SOURCES contents.cpp memory.cpp origins.cpp values.cpp USES term program)

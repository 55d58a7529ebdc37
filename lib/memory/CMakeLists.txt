summbv_add_component(memory SOURCES contents.cpp copier.cpp memory.cpp origins.cpp page_cache.cpp values.cpp USES term program)

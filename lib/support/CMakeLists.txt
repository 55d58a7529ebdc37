summbv_add_component(support SOURCES watchdog.cpp)

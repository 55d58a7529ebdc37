summbv_add_component(support SOURCES statistics.cpp watchdog.cpp)

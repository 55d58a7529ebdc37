# Both are linked statically, since each shared library adds to the tool's start-up.
find_library(SUMMBV_PUGIXML_LIBRARY libpugixml.a REQUIRED)
find_library(SUMMBV_YAML_LIBRARY libyaml-cpp.a REQUIRED)

summbv_add_component(witness
  SOURCES
    assumptions.cpp automaton.cpp instrument.cpp listing.cpp locator.cpp monitor.cpp observer.cpp plan.cpp
    read_graphml.cpp read_yaml.cpp
  USES frontend runtime
  LINKS ${SUMMBV_PUGIXML_LIBRARY} ${SUMMBV_YAML_LIBRARY})

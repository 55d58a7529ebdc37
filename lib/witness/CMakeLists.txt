# The archive, since each shared library adds to the tool's start-up.
find_library(SUMMBV_PUGIXML_ARCHIVE libpugixml.a REQUIRED)
mark_as_advanced(SUMMBV_PUGIXML_ARCHIVE)

summbv_add_component(witness
  SOURCES
    # Files -> an automaton -> its places in the program.
    automaton.cpp listing.cpp read_graphml.cpp read_yaml.cpp assumptions.cpp locator.cpp plan.cpp instrument.cpp
    # Runs of the two together.
    furthest.cpp guide.cpp monitor.cpp observer.cpp recording.cpp search.cpp subject.cpp witness.cpp
    # Findings -> files.
    route.cpp write.cpp
  USES check
  LINKS ${SUMMBV_PUGIXML_ARCHIVE})
target_compile_definitions(summbv_witness PRIVATE SUMMBV_VERSION="${PROJECT_VERSION}")

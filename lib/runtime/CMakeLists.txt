add_subdirectory(library)
summbv_add_component(runtime
  SOURCES drivers.cpp klee.cpp lists.cpp primitives.cpp queries.cpp reflection.cpp runtime.cpp
  USES exec
  LINKS summbv_runtime_library)

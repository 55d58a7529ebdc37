summbv_add_component(inputs
  SOURCES by_name.cpp describe.cpp expressions.cpp fields.cpp inputs.cpp maker.cpp passing.cpp shrink.cpp spelling.cpp
  USES exec frontend)

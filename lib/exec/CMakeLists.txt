summbv_add_component(exec
  SOURCES access.cpp arbitrary.cpp arithmetic.cpp calls.cpp convoy.cpp cursors.cpp engine.cpp execution.cpp fault.cpp
          flow.cpp image.cpp interpreter.cpp machine.cpp merger.cpp quick_way.cpp reach.cpp resolve.cpp scheduler.cpp
          state_copier.cpp trail.cpp
  USES solver memory program)

summbv_add_component(check
  SOURCES check.cpp coverage.cpp crew.cpp findings.cpp fuzzer.cpp idle_loops.cpp instance.cpp leaks.cpp
          reduce.cpp run.cpp runner.cpp
          search.cpp startup.cpp summaries.cpp summary_guard.cpp target.cpp tracer.cpp
  USES validate)

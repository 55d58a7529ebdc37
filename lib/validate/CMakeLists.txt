summbv_add_component(validate
  SOURCES assistants.cpp comparison.cpp counterexample.cpp difference.cpp notes.cpp paths.cpp pointers.cpp
          precondition.cpp probes.cpp run.cpp samples.cpp side.cpp sources.cpp subject.cpp trial.cpp validate.cpp validator.cpp
  USES inputs runtime frontend)

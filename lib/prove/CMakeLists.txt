find_path(SUMMBV_LIBLINEAR_INCLUDE linear.h REQUIRED)
find_library(SUMMBV_LIBLINEAR_LIBRARY linear REQUIRED)
find_library(SUMMBV_LIBLINEAR_ARCHIVE liblinear.a REQUIRED)
find_library(SUMMBV_BLAS_ARCHIVE libblas.a REQUIRED)
mark_as_advanced(SUMMBV_LIBLINEAR_INCLUDE SUMMBV_LIBLINEAR_LIBRARY SUMMBV_LIBLINEAR_ARCHIVE SUMMBV_BLAS_ARCHIVE)

# A program starts sooner with the archives, which Debian does not build for use in a shared library.
set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
summbv_add_component(prove
  SOURCES
    # A program -> Horn clauses, and their solutions -> C.
    cells.cpp clauses.cpp cut_points.cpp namer.cpp slice.cpp stepper.cpp wording.cpp
    # The learner.
    classifier.cpp conjectures.cpp equalities.cpp hints.cpp hull.cpp labels.cpp learner.cpp lesson.cpp
    refinement.cpp sampler.cpp samples.cpp tree.cpp
    # The other engines, and all of them together.
    board.cpp dice.cpp long_runs.cpp proof.cpp prove.cpp prunings.cpp searches.cpp spacer_engine.cpp state_key.cpp turns.cpp
  USES check horn
  LINKS $<IF:${is_program},${SUMMBV_LIBLINEAR_ARCHIVE},${SUMMBV_LIBLINEAR_LIBRARY}>
        $<${is_program}:${SUMMBV_BLAS_ARCHIVE}>)
target_include_directories(summbv_prove SYSTEM PRIVATE ${SUMMBV_LIBLINEAR_INCLUDE})

# The public API, through the shared library.
summbv_add_unittest(api SOURCES executor_test.cpp limits_test.cpp LINKS summbv::summbv Threads::Threads)
target_compile_definitions(api_tests PRIVATE SUMMBV_SUBJECTS="${CMAKE_CURRENT_SOURCE_DIR}/subjects.c")

# A process of its own, since it measures the whole heap.
summbv_add_unittest(leaks SOURCES leaks_test.cpp LINKS summbv::summbv Threads::Threads)

add_test(NAME unit.exports
         COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:summbv_shared>
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)

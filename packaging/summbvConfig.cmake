# Gives the library summbv::summbv, the command summbv::tool, summbv_add_validation and summbv_add_check.
include("${CMAKE_CURRENT_LIST_DIR}/summbvTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/summbvTests.cmake")

# With Debian's libLLVM 19, a host has a second copy of every global of ours.
set(SUMMBV_OTHER_LLVM ${LLVM_LIBRARY_DIR}/cmake/llvm CACHE PATH "The CMake folder of the LLVM that the test host links")
summbv_add_script_tests(package package.sh ${PROJECT_BINARY_DIR} ${SUMMBV_OTHER_LLVM})

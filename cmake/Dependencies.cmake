find_package(Threads REQUIRED)

find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)
add_library(summbv_llvm_support INTERFACE)
target_include_directories(summbv_llvm_support SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(summbv_llvm_support INTERFACE LLVMSupport)

# Z3_ROOT picks another Z3 than the system's.
find_path(SUMMBV_Z3_INCLUDE z3.h HINTS ${Z3_ROOT}/include $ENV{Z3_ROOT}/include REQUIRED)
find_library(SUMMBV_Z3_LIBRARY z3 HINTS ${Z3_ROOT}/lib ${Z3_ROOT}/bin $ENV{Z3_ROOT}/lib REQUIRED)
add_library(summbv_z3 INTERFACE)
target_include_directories(summbv_z3 SYSTEM INTERFACE ${SUMMBV_Z3_INCLUDE})
target_link_libraries(summbv_z3 INTERFACE ${SUMMBV_Z3_LIBRARY})

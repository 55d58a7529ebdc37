set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)

# From words and config files to a request. It needs no engine, so tests can link it alone.
add_library(summbv_options STATIC
  argspec.cpp command_line.cpp config_file.cpp job_file.cpp options.cpp output_files.cpp shared_options.cpp values.cpp
  yaml_config.cpp check_request.cpp prove_request.cpp suite_request.cpp validate_request.cpp witness_request.cpp)
target_include_directories(summbv_options PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(summbv_options PUBLIC summbv_files PRIVATE Boost::program_options)

add_executable(summbv_tool check_command.cpp console.cpp main.cpp validate_command.cpp witness_command.cpp
  prove_command.cpp reporter.cpp suite_command.cpp suite_jobs.cpp)
set_target_properties(summbv_tool PROPERTIES OUTPUT_NAME summbv EXPORT_NAME tool)
add_executable(summbv::tool ALIAS summbv_tool)
target_compile_definitions(summbv_tool PRIVATE SUMMBV_VERSION="${PROJECT_VERSION}")
target_link_libraries(summbv_tool PRIVATE summbv_options summbv::static Threads::Threads)

# A small job is mostly start-up, and start-up is mostly relocation and symbol look-up. Z3 is reached through
# its C interface alone, and --exclude-libs keeps our libstdc++ out of its sight, so each has its own.
# It would also hide a sanitizer's allocator.
if(NOT SUMMBV_SANITIZE)
  target_link_options(summbv_tool PRIVATE
    -no-pie -static-libstdc++ LINKER:--exclude-libs,ALL LINKER:--gc-sections LINKER:--as-needed)
endif()

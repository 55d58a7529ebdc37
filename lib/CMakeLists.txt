# In layers: a folder uses only those before it.
foreach(component support files term solver program frontend memory exec runtime inputs executor validate check witness prove report suite)
  add_subdirectory(${component})
endforeach()

set(public_components summbv_executor summbv_validate summbv_check summbv_witness summbv_prove summbv_report summbv_suite)

# For programs that want the quickest start, such as the tool.
add_library(summbv_static INTERFACE)
foreach(component IN LISTS public_components)
  target_link_libraries(summbv_static INTERFACE $<LINK_ONLY:${component}>)
endforeach()
target_include_directories(summbv_static INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_compile_features(summbv_static INTERFACE cxx_std_20)
add_library(summbv::static ALIAS summbv_static)

# Clang and LLVM are inside it, and only summbv's own symbols are exported.
add_library(summbv_shared SHARED)
get_property(components GLOBAL PROPERTY SUMMBV_COMPONENTS)
foreach(component IN LISTS components)
  target_sources(summbv_shared PRIVATE $<TARGET_OBJECTS:${component}>)
endforeach()
target_link_libraries(summbv_shared PRIVATE ${public_components})
target_link_options(summbv_shared PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--gc-sections LINKER:--as-needed)
target_include_directories(summbv_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(summbv_shared INTERFACE cxx_std_20)
set_target_properties(summbv_shared PROPERTIES OUTPUT_NAME summbv EXPORT_NAME summbv LINKER_LANGUAGE CXX
                                               VERSION ${PROJECT_VERSION}
                                               SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
add_library(summbv::summbv ALIAS summbv_shared)

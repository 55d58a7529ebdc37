add_subdirectory(api)
add_subdirectory(libc)

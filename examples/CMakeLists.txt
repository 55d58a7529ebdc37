add_subdirectory(api)
add_subdirectory(libc)
add_subdirectory(parser)

add_subdirectory(libc)

# Validates FOLDER/SUMMARY.c by the folder's config file, on both data models. More options may follow.
# With VERDICT, the result must be that one: --expect would accept Exact for an approximation.
function(summbv_test_summary folder summary label)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "VERDICT" "")
  foreach(model x86 x64)
    set(name libc.${folder}.${label}.${model})
    add_test(NAME ${name}
             COMMAND $<TARGET_FILE:summbv_tool> -config config.txt -summ ${summary}.c --compile ${model}
                     ${arg_UNPARSED_ARGUMENTS} $<$<BOOL:${arg_VERDICT}>:--json=->
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder}
             COMMAND_EXPAND_LISTS)
    if(arg_VERDICT)
      set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "\"result\": \"${arg_VERDICT}")
    endif()
  endforeach()
endfunction()

set(verdict_under Under-approximation)
set(verdict_over Over-approximation)

file(GLOB functions CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */concrete.c)
list(TRANSFORM functions REPLACE "/concrete.c" "")
foreach(function ${functions})
  summbv_test_summary(${function} ${function} exact --arraysize 1..5 --expect exact)
  foreach(kind under over)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${function}/${kind}.c)
      summbv_test_summary(${function} ${kind} ${kind} --arraysize 1..5 --expect ${kind})
      summbv_test_summary(${function} ${kind} only_${kind} VERDICT ${verdict_${kind}})
    endif()
  endforeach()
endforeach()

foreach(function memccpy memcmp memcpy memmove stpcpy strcasecmp strcat strcmp strcpy strcspn strlcpy
                 strncasecmp strncat strncmp strncpy strpbrk strspn strstr)
  summbv_test_summary(${function} ${function} unequal_sizes --arraysize "[2,4]" "[4,2]" --expect exact)
endforeach()

# A function, and those of its arguments that need no NUL.
foreach(entry "memccpy dest src" "memchr s" "memcmp a b" "memcpy dest src" "memmove dest src" "memrchr s"
              "memset s" "strncasecmp a b" "strncat src" "strncmp a b" "strncpy dest src" "strnlen s")
  separate_arguments(names UNIX_COMMAND ${entry})
  list(POP_FRONT names function)
  summbv_test_summary(${function} ${function} unterminated --arraysize 1..4 --unterminated ${names} --expect exact)
endforeach()

summbv_test_summary(memmove memmove overlapping --arraysize 1..4 --overlap dest,src --expect exact)

summbv_test_summary(tutorial 1_past_the_end 1 VERDICT N/A)
summbv_test_summary(tutorial 2_wide_character 2 VERDICT N/A)
summbv_test_summary(tutorial 3_assumed_away 3 VERDICT ${verdict_under})
summbv_test_summary(tutorial 4_wrong_shortcut 4 VERDICT N/A)
summbv_test_summary(tutorial 5_exact 5 --arraysize 1..5 --expect exact)

add_test(NAME libc.shipped COMMAND $<TARGET_FILE:summbv_tool> -func concrete.c --summname strlen --expect exact
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/strlen)

foreach(function strlen memcpy)
  add_test(NAME libc.${function}.make COMMAND make test SUMMBV=$<TARGET_FILE:summbv_tool>
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${function})
  set_tests_properties(libc.${function}.make PROPERTIES PASS_REGULAR_EXPRESSION "Test Passed!")
endforeach()

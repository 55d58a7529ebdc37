summbv_add_unittest(horn SOURCES algebra_test.cpp horn_test.cpp LINKS summbv_horn summbv_expressions summbv_z3)
summbv_add_unittest(prove SOURCES prove_test.cpp mutants_test.cpp wording_test.cpp LINKS summbv_prove summbv_report summbv_trust summbv_z3)
summbv_add_script_tests(tool.prove end_to_end.sh)

// Two fresh variables of one name are two variables.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Over
int function(void) { return 1; }

int summary(void) { return sym_var_named("a", 8) == sym_var_named("a", 8); }

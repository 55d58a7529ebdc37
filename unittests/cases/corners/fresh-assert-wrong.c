// An assertion must hold for every value of a fresh variable.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
int function(void) { return 0; }

int summary(void) {
  _assert(_NEQ_(sym_var(8), 7));
  return 0;
}

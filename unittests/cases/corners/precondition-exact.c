// The summary runs with the function's precondition.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
int function(int a, int b) { return 100 / b + a; }

int summary(int a, int b) {
  _assert(is_certain(_NEQ_(b, 0)));
  return 100 / b + a;
}

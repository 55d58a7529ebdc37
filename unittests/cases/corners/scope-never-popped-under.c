// A scope that is never left keeps its condition.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Under
int function(int x) { return 0; }

int summary(int x) {
  push_pc();
  if (is_symbolic(x)) assume(_EQ_(x, 1));
  return 0;
}

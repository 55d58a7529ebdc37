// Scopes nest, and each restores its own condition.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
int function(unsigned x) { return 0; }

int summary(unsigned x) {
  if (!is_symbolic(x)) return 0;
  push_pc();
  assume(_ULT_(x, 9));
  push_pc();
  assume(_ULT_(x, 3));
  int a = maximize(x);
  pop_pc();
  int b = maximize(x);
  pop_pc();
  return a + b - 10 + (maximize(x) != -1u);
}

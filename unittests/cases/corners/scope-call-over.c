// A call through a conditional pointer forks, and a scope forgets that too.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Over
static int one(void) { return 1; }

static int two(void) { return 2; }

int function(int c) { return c ? 1 : 2; }

int summary(int c) {
  int (*g)(void) = (int (*)(void))_ITE_VAR_(c, one, two);
  push_pc();
  int r = g();
  pop_pc();
  return r;
}

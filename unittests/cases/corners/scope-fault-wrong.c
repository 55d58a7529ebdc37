// A fault inside a scope counts.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
int function(int x) { return 0; }

int summary(int x) {
  push_pc();
  if (x == 7) report_error("s.c", 1, "seven");
  pop_pc();
  return 0;
}

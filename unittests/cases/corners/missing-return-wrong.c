// A summary that returns no value faults.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
int function(int x) { return 0; }

int summary(int x) {
  if (x != 3) return 0;
}

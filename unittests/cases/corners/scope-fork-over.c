// Paths that fork inside a scope overlap after it.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Over
int function(int x) { return x > 0; }

int summary(int x) {
  int r;
  push_pc();
  if (x > 0)
    r = 1;
  else
    r = 0;
  pop_pc();
  return r;
}

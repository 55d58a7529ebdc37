// Fresh variables of different branches are independent of the branch.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Over
int function(int x) { return x > 0 ? 1 : 2; }

int summary(int x) {
  size_t r;
  if (x > 0)
    r = (size_t)sym_var(1);
  else
    r = (size_t)sym_var(2);
  return r;
}

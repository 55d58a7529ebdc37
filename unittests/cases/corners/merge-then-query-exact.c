// A query after a branch sees that branch, however much work is left.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
int function(char* p) {
  int n = 0;
  for (int i = 0; i < 4; i++)
    if (p[i]) n++;
  return n;
}

int summary(char* p) {
  int n = 0;
  for (int i = 0; i < 4; i++)
    if (p[i]) n++;
  return is_symbolic(p[0]) && is_symbolic(n) ? -1 : n;
}

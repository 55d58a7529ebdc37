// A load at a symbolic place inside a scope keeps its index afterwards.
// ARGS: -func {} --funcname function --summname summary --maxvalue 3
// EXPECT: Exact
int function(char* p, size_t i) { return p[i]; }

int summary(char* p, size_t i) {
  push_pc();
  if (is_symbolic(i)) assume(_EQ_(i, 2));
  int r = p[i];
  pop_pc();
  return r;
}

// A fill of symbolic size inside a scope keeps its size afterwards.
// ARGS: -func {} --funcname function --summname summary --maxvalue 3
// EXPECT: Exact
void function(char* p, size_t n) { __builtin_memset(p, 7, n); }

void summary(char* p, size_t n) {
  push_pc();
  if (is_symbolic(n)) assume(_EQ_(n, 1));
  __builtin_memset(p, 7, n);
  pop_pc();
}

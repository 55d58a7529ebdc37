// A copy of symbolic size inside a scope keeps its size afterwards.
// ARGS: -func {} --funcname function --summname summary --maxvalue 3
// EXPECT: Exact
void function(char* p, char* q, size_t n) { __builtin_memcpy(p, q, n); }

void summary(char* p, char* q, size_t n) {
  push_pc();
  if (is_symbolic(n)) assume(_EQ_(n, 1));
  __builtin_memcpy(p, q, n);
  pop_pc();
}

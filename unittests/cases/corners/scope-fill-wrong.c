// A fill inside a scope is not cut to the sizes of that scope.
// ARGS: -func {} --funcname function --summname summary --maxvalue 3
// EXPECT: Neither
void function(char* p, size_t n) {
  if (n) *p = 7;
}

void summary(char* p, size_t n) {
  if (!is_symbolic(n)) {
    if (n) *p = 7;
    return;
  }
  push_pc();
  assume(_EQ_(n, 1));
  __builtin_memset(p, 7, n);
  pop_pc();
}

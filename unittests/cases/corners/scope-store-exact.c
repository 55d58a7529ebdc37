// A store at a symbolic place inside a scope keeps its index afterwards.
// ARGS: -func {} --funcname function --summname summary --maxvalue 3
// EXPECT: Exact
void function(char* p, size_t i) { p[i] = 1; }

void summary(char* p, size_t i) {
  push_pc();
  if (is_symbolic(i)) assume(_EQ_(i, 2));
  p[i] = 1;
  pop_pc();
}

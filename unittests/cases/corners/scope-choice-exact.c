// A choice of pointers inside a scope is still a choice afterwards.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Exact
void function(char* p, char* q, int c) { *(c ? p : q) = 1; }

void summary(char* p, char* q, int c) {
  char* r = _ITE_VAR_(c, p, q);
  push_pc();
  if (is_symbolic(c)) assume(c);
  *r = 1;
  pop_pc();
}

// A read inside a scope gives nothing where its pointer is null.
// ARGS: -func {} --funcname function --summname summary --nullable p
// EXPECT: Neither
int function(char* p) { return p ? p[4] : 0; }

int summary(char* p) {
  if (!is_symbolic(p)) return function(p);
  push_pc();
  assume(p);
  int r = p[4];
  pop_pc();
  return r;
}

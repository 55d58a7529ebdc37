// A read inside a scope gives nothing for the inputs on which it would fault.
// ARGS: -func {} --funcname function --summname summary --maxvalue 7
// EXPECT: Neither
int function(char* p, size_t i) { return i < 5 ? p[i] : 0; }

int summary(char* p, size_t i) {
  if (!is_symbolic(i)) return function(p, i);
  push_pc();
  assume(_ULT_(i, 5));
  int r = p[i];
  pop_pc();
  return r;
}

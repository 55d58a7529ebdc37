// A read inside a scope may be an over-read outside it.
// ARGS: -func {} --funcname function --summname summary --allow-overread --maxvalue 7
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

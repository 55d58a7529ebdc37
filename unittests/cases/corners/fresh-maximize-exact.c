// The largest value of a fresh variable depends on a concrete input.
// ARGS: -func {} --funcname function --summname summary --maxvalue 200
// EXPECT: Exact
unsigned function(unsigned x) { return x; }

unsigned summary(unsigned x) {
  if (is_symbolic(x)) return x;
  unsigned r = (unsigned)sym_var(32);
  assume(_ULE_(r, x));
  return maximize(r);
}

// What a scope assumed of a fresh variable is forgotten.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Over
int function(unsigned char x) { return x; }

int summary(unsigned char x) {
  size_t r = (size_t)sym_var(8);
  push_pc();
  assume(_EQ_(r, x));
  pop_pc();
  return r;
}

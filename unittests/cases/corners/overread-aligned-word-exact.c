// An aligned word may start before its buffer.
// ARGS: -func {} --funcname function --summname summary --allow-overread --arraysize 3
// EXPECT: Exact
int function(const char* p) { return p[0]; }

int summary(const char* p) {
  unsigned word = *(unsigned*)((size_t)p & ~3);
  return (char)(word >> 8 * ((size_t)p & 3));
}

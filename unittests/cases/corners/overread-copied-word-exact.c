// A copy may start before its buffer too.
// ARGS: -func {} --funcname function --summname summary --allow-overread --arraysize 3
// EXPECT: Exact
int function(const char* p) { return p[0]; }

int summary(const char* p) {
  char bytes[7];
  __builtin_memcpy(bytes, (char*)((size_t)p & ~3), 7);
  return bytes[(size_t)p & 3];
}

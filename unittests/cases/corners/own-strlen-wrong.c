// A file's own definition of a libc function is the one that runs.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
size_t strlen(const char* p) { return 0; }

size_t function(const char* p) { return strlen(p); }

size_t summary(const char* p) {
  size_t n = 0;
  while (p[n]) n++;
  return n;
}

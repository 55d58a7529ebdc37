// A buffer with no NUL shows a read that needs one.
// ARGS: -func {} --funcname function --summname summary --unterminated p --maxvalue 5
// EXPECT: Neither
#include <string.h>

size_t function(char* p, size_t n) { return strnlen(p, n); }

size_t summary(char* p, size_t n) {
  size_t m = strlen(p);
  return m < n ? m : n;
}

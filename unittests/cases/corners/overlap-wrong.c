// A forward copy is wrong where the buffers overlap.
// ARGS: -func {} --funcname function --summname summary --overlap p,q --maxvalue 3
// EXPECT: Neither
#include <string.h>

void function(char* p, char* q, size_t n) { memmove(p, q, n); }

void summary(char* p, char* q, size_t n) {
  for (size_t i = 0; i < n; i++) p[i] = q[i];
}

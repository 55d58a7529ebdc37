#include <stddef.h>

void* memccpy(void* dest, const void* src, int c, size_t n) {
  char* to = dest;
  const char* from = src;
  for (size_t i = 0; i < n; i++) {
    to[i] = from[i];
    if (from[i] == (char)c) return to + i + 1;
  }
  return NULL;
}

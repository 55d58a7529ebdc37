#include <stddef.h>

static int contains(const char* set, char c) {
  for (; *set != 0; set++)
    if (*set == c) return 1;
  return 0;
}

size_t strspn(const char* s, const char* accept) {
  size_t length = 0;
  while (s[length] != 0 && contains(accept, s[length])) length++;
  return length;
}

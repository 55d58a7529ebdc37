#include <stddef.h>

static int contains(const char* set, char c) {
  for (; *set != 0; set++)
    if (*set == c) return 1;
  return 0;
}

size_t strcspn(const char* s, const char* reject) {
  size_t length = 0;
  while (s[length] != 0 && !contains(reject, s[length])) length++;
  return length;
}

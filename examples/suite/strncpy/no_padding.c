#include <stddef.h>

// Stops after the NUL, where strncpy fills the rest with more of them.
char* strncpy(char* dest, const char* src, size_t n) {
  for (size_t i = 0; i < n; i++) {
    dest[i] = src[i];
    if (src[i] == 0) break;
  }
  return dest;
}

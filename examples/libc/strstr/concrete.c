#include <stddef.h>

char* strstr(const char* haystack, const char* needle) {
  for (;; haystack++) {
    size_t i = 0;
    while (needle[i] != 0 && haystack[i] == needle[i]) i++;
    if (needle[i] == 0) return (char*)haystack;
    if (*haystack == 0) return NULL;
  }
}

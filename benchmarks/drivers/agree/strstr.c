// strstr by pointer and by index agree, for a text of N bytes and a needle of M.
#include "driver.h"

#include "ref/strstr.c"

static const char* byIndex(const char* text, const char* needle) {
  for (size_t start = 0;; start++) {
    size_t i = 0;
    while (needle[i] != 0 && text[start + i] == needle[i]) i++;
    if (needle[i] == 0) return text + start;
    if (text[start] == 0) return NULL;
  }
}

int main(void) {
  char text[N];
  char needle[M];
  MAKE_STRING(text);
  MAKE_STRING(needle);
  assert(ref_strstr(text, needle) == byIndex(text, needle));
  return 0;
}

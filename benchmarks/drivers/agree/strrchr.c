// strrchr by pointer and by index agree.
#include "driver.h"

#include "ref/strrchr.c"

static const char* byIndex(const char* s, int c) {
  const char* last = NULL;
  for (size_t i = 0;; i++) {
    if (s[i] == (char)c) last = s + i;
    if (s[i] == 0) return last;
  }
}

int main(void) {
  char s[N];
  int c;
  MAKE_STRING(s);
  MAKE_SYMBOLIC(c);
  assert(ref_strrchr(s, c) == byIndex(s, c));
  return 0;
}

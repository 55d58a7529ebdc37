// strlen by pointer and by index agree.
#include "driver.h"

#include "ref/strlen.c"

static size_t byIndex(const char* s) {
  size_t length = 0;
  while (s[length] != 0) length++;
  return length;
}

int main(void) {
  char s[N];
  MAKE_STRING(s);
  assert(ref_strlen(s) == byIndex(s));
  return 0;
}

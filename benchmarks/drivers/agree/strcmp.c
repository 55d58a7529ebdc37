// strcmp by pointer and by index agree.
#include "driver.h"

#include "ref/strcmp.c"

static int byIndex(const char* a, const char* b) {
  size_t i = 0;
  while (a[i] == b[i] && a[i] != 0) i++;
  return (unsigned char)a[i] - (unsigned char)b[i];
}

int main(void) {
  char a[N];
  char b[N];
  MAKE_STRING(a);
  MAKE_STRING(b);
  assert(ref_strcmp(a, b) == byIndex(a, b));
  return 0;
}

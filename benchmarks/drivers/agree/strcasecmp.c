// strcasecmp by pointer and by index agree.
#include "driver.h"

#include "ref/strcasecmp.c"

static int lower(unsigned char c) { return c - (unsigned)'A' < 26 ? c | 32 : c; }

static int byIndex(const char* a, const char* b) {
  size_t i = 0;
  while (lower(a[i]) == lower(b[i]) && a[i] != 0) i++;
  return lower(a[i]) - lower(b[i]);
}

int main(void) {
  char a[N];
  char b[N];
  MAKE_STRING(a);
  MAKE_STRING(b);
  assert(ref_strcasecmp(a, b) == byIndex(a, b));
  return 0;
}

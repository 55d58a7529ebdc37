// atoi by pointer and by index agree.
#include "driver.h"

#include "ref/atoi.c"

static int byIndex(const char* s) {
  size_t i = 0;
  while (s[i] == ' ' || s[i] - 9u < 5) i++;
  const int isNegative = s[i] == '-';
  if (isNegative || s[i] == '+') i++;
  unsigned value = 0;
  for (; s[i] - (unsigned)'0' < 10; i++) value = value * 10 + (s[i] - '0');
  return (int)(isNegative ? -value : value);
}

int main(void) {
  char s[N];
  MAKE_STRING(s);
  assert(ref_atoi(s) == byIndex(s));
  return 0;
}

// Builds the tree of any JSON text on the heap, and frees it.
#include "cJSON.h"
#include "driver.h"

// KLEE has no symbolic floats, so for both tools a number is a sign and digits, and its value is 1.
double strtod(const char* text, char** end) {
  const char* digits = text + (*text == '-');
  const char* next = digits;
  while (*next >= '0' && *next <= '9') next++;
  *end = (char*)(next == digits ? text : next);
  return 1;
}

int main(void) {
  char text[N];
  MAKE_SYMBOLIC(text);
  cJSON_Delete(cJSON_ParseWithLength(text, N));
  return 0;
}

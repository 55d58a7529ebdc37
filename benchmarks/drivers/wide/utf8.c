// Validates any string as UTF-8, and counts the code points of a valid one.
#include "utf8.h"
#include "driver.h"

int main(void) {
  char text[N];
  MAKE_STRING(text);
  if (utf8valid(text) == NULL) assert(utf8len(text) < N);
  return 0;
}

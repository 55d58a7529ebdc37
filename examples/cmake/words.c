#include <words.h>

unsigned countWords(const char* text) {
  unsigned count = 0;
  for (char last = SEPARATOR; *text; last = *text++) count += (last == SEPARATOR) & (*text != SEPARATOR);
  return count;
}

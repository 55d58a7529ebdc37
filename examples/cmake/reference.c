#include <words.h>

unsigned countWords(const char* text) {
  for (unsigned count = 0;; count++) {
    while (*text == SEPARATOR) text++;
    if (!*text) return count;
    while (*text && *text != SEPARATOR) text++;
  }
}

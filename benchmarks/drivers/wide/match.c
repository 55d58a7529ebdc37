// Matches any text against any glob of three characters.
#include "match.h"
#include "driver.h"

int main(void) {
  char pattern[3];
  char text[N];
  MAKE_SYMBOLIC(pattern);
  MAKE_SYMBOLIC(text);
  return match(pattern, sizeof pattern, text, N);
}

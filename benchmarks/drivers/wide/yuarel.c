// Splits any string into the fields of a URL, in place.
#include "yuarel.h"
#include "driver.h"

int main(void) {
  char text[N];
  MAKE_STRING(text);
  struct yuarel url;
  if (yuarel_parse(&url, text) == 0 && url.path) assert(url.path < text + N);
  return 0;
}

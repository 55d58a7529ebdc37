// Parses any bytes as a block of HTTP headers.
#include "picohttpparser.h"
#include "driver.h"

int main(void) {
  char text[N];
  MAKE_SYMBOLIC(text);
  struct phr_header headers[4];
  size_t count = 4;
  assert(phr_parse_headers(text, N, headers, &count, 0) <= N);
  assert(count <= 4);
  return 0;
}

// Decodes any bytes as a chunked HTTP body, in place.
#include "driver.h"
#include "picohttpparser.h"

int main(void) {
  char body[N];
  MAKE_SYMBOLIC(body);
  struct phr_chunked_decoder decoder = {0};
  size_t size = N;
  assert(phr_decode_chunked(&decoder, body, &size) <= N);
  assert(size <= N);
  return 0;
}

// Any bytes come back from base64 as they were.
#include "base64.h"
#include "driver.h"

int main(void) {
  unsigned char data[N];
  MAKE_SYMBOLIC(data);
  char text[BASE64_ENCODE_OUT_SIZE(N)];
  unsigned char decoded[sizeof text];
  assert(base64_decode(text, base64_encode(data, N, text), decoded) == N);
  for (size_t i = 0; i < N; i++) assert(decoded[i] == data[i]);
  return 0;
}

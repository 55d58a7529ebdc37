// Any bytes come back from consistent overhead byte stuffing as they were.
#include "cobs.h"
#include "driver.h"

int main(void) {
  unsigned char data[N];
  MAKE_SYMBOLIC(data);
  unsigned char frame[COBS_ENCODE_DST_BUF_LEN_MAX(N)];
  unsigned char decoded[N];
  const cobs_encode_result encoded = cobs_encode(frame, sizeof frame, data, N);
  assert(cobs_decode(decoded, N, frame, encoded.out_len).out_len == N);
  for (size_t i = 0; i < N; i++) assert(decoded[i] == data[i]);
  return 0;
}

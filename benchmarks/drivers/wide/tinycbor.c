// Skips the first CBOR item of any bytes, with all that it contains.
#include "cbor.h"
#include "driver.h"

int main(void) {
  uint8_t data[N];
  MAKE_SYMBOLIC(data);
  CborParser parser;
  CborValue item;
  if (cbor_parser_init(data, N, 0, &parser, &item) == CborNoError && cbor_value_advance(&item) == CborNoError)
    assert(cbor_value_get_next_byte(&item) <= data + N);
  return 0;
}

// A libFuzzer driver gets a buffer of every length.
// ARGS: check {} --max-len 8 --no-fuzz
// EXPECT: FALSE out-of-bounds
#include <stddef.h>
int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size) {
  if (size < 3 || data[0] != 'L' || data[1] > size) return 0;
  return data[data[1]]; // <- here
}

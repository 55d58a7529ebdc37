// The buffer is no longer than asked, and the driver is initialised first.
// ARGS: check {} --max-len 8
// EXPECT: TRUE
#include <assert.h>
#include <stddef.h>
static int isReady;
int LLVMFuzzerInitialize(int *argc, char ***argv) { return !(isReady = *argc == 1 && (*argv)[0]); }
int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size) {
  unsigned sum = 0;
  for (size_t i = 0; i < size; i++) sum += data[i];
  assert(isReady && size <= 8 && sum <= 8 * 255);
  return 0;
}

// FNV-1a over N bytes, which repeat one block.
#include "driver.h"

static unsigned char block[1024];

int main(void) {
  for (size_t i = 0; i < sizeof block; i++) block[i] = (unsigned char)(i * i + 7);
  uint32_t hash = 2166136261u;
  for (size_t i = 0; i < N; i++) hash = (hash ^ block[i % sizeof block]) * 16777619;
  assert(hash != 0);
  return 0;
}

#include "harness.h"

/// Only the high half of the first byte counts, so that many elements tie.
static int byKey(const void* a, const void* b) {
  return (*(const uint8_t*)a >> 4) - (*(const uint8_t*)b >> 4);
}

static int inconsistent(const void* a, const void* b) {
  return (int8_t)(*(const uint8_t*)a - *(const uint8_t*)b);
}

TEST(tiesFallAsInGlibc) {
  static const size_t sizes[] = {1, 3, 4, 8, 40};
  for (int round = 0; round < 2000; round++) {
    const size_t size = ONE_OF(sizes), count = below(SlotSize / 40);
    uint8_t expected[SlotSize];
    for (size_t i = 0; i < count * size; i++) expected[i] = below(256);
    uint8_t* sorted = place(0, expected, count * size);
    describe("round %d", round);
    __auto_type compare = round % 4 ? byKey : inconsistent;
    qsort(expected, count, size, compare);
    MODEL(qsort)(sorted, count, size, compare);
    CHECK(memcmp(expected, sorted, count * size) == 0);
    const uint8_t key = below(256);
    SAME(bsearch, &key, sorted, count, size, compare);
  }
}

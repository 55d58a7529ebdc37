#include "harness.h"

#include <malloc.h>

#define BOTH_OR_NEITHER(a, b) (!(a) == !(b))

TEST(reallocMovesAndKeepsTheBytes) {
  char* block = MODEL(realloc)(NULL, 4);
  const uintptr_t address = (uintptr_t)strcpy(block, "abc");
  block = MODEL(realloc)(block, 100);
  CHECK((uintptr_t)block != address && strcmp(block, "abc") == 0 && block[99] != 0);
  block = MODEL(reallocarray)(block, 2, 1);
  CHECK(memcmp(block, "ab", 2) == 0);
  CHECK(MODEL(realloc)(block, 0) == NULL);
}

TEST(productsThatOverflowAreRefused) {
  static volatile size_t half = SIZE_MAX / 2 + 1;
  SAME(calloc, half, 2);
  SAME(reallocarray, NULL, 2, half);
  CHECK(memcmp(MODEL(calloc)(2, 3), "\0\0\0\0\0", 6) == 0);
}

TEST(alignmentsAreAsInGlibc) {
  for (size_t alignment = 0; alignment <= 130; alignment++) {
    describe("%zu", alignment);
    void* block = NULL;
    if (SAME(posix_memalign, &block, alignment, 8) == 0) CHECK(block && (uintptr_t)block % alignment == 0);
    SAME_BY(BOTH_OR_NEITHER, memalign, alignment, 8);
  }
  size_t impossible = SIZE_MAX;
  SAME(memalign, impossible, 8);
  CHECK((uintptr_t)MODEL(aligned_alloc)(1024, 8) % 1024 == 0);
  CHECK((uintptr_t)MODEL(valloc)(8) % 4096 == 0);
}

TEST(aFailedAllocationLeavesTheOldBlock) {
  char* block = MODEL(strdup)("abc");
  allocationFails = 1;
  errno = 0;
  CHECK(MODEL(malloc)(1) == NULL && errno == ENOMEM);
  CHECK(MODEL(realloc)(block, 8) == NULL && strcmp(block, "abc") == 0);
  CHECK(MODEL(strdup)(block) == NULL && MODEL(strndup)(block, 1) == NULL);
  void* untouched = block;
  CHECK(MODEL(posix_memalign)(&untouched, 16, 1) == ENOMEM && untouched == block);
  allocationFails = 0;
  MODEL(free)(block);
}

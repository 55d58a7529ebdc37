// The malloc family.
#include "model.h"

#include <malloc.h>
#include <stdlib.h>

enum { MallocAlignment = 16, PageSize = 4096 };

static void* failWith(int error) {
  errno = error;
  return NULL;
}

static void* allocate(size_t size, size_t alignment, int zeroed) {
  void* block = __summbv_allocate(size, alignment, zeroed);
  return block ? block : failWith(ENOMEM);
}

void* malloc(size_t size) { return allocate(size, MallocAlignment, 0); }

void free(void* block) { __summbv_release(block); }

void* calloc(size_t count, size_t size) {
  size_t total;
  if (__builtin_mul_overflow(count, size, &total)) return failWith(ENOMEM);
  return allocate(total, MallocAlignment, 1);
}

/// Always moves the block, so that any use of the old pointer is found.
void* realloc(void* block, size_t size) {
  if (!block) return malloc(size);
  size_t oldSize = __summbv_block_size(block);
  void* moved = NULL;
  if (size != 0) {
    moved = malloc(size);
    if (!moved) return NULL;
    __builtin_memmove(moved, block, size < oldSize ? size : oldSize);
  }
  __summbv_release(block);
  return moved;
}

void* reallocarray(void* block, size_t count, size_t size) {
  size_t total;
  if (__builtin_mul_overflow(count, size, &total)) return failWith(ENOMEM);
  return realloc(block, total);
}

void* memalign(size_t alignment, size_t size) {
  if (alignment > __SIZE_MAX__ / 2 + 1) return failWith(EINVAL);
  size_t powerOfTwo = MallocAlignment;
  while (powerOfTwo < alignment) powerOfTwo *= 2;
  return allocate(size, powerOfTwo, 0);
}

void* aligned_alloc(size_t alignment, size_t size) { return memalign(alignment, size); }

void* valloc(size_t size) { return memalign(PageSize, size); }

int posix_memalign(void** result, size_t alignment, size_t size) {
  if ((alignment < sizeof(void*)) | ((alignment & (alignment - 1)) != 0)) return EINVAL;
  void* block = memalign(alignment, size);
  if (!block) return ENOMEM;
  *result = block;
  return 0;
}

size_t malloc_usable_size(void* block) { return block ? __summbv_block_size(block) : 0; }

// What summbv's libc asks of the engine, and what all its files share.
//
// This code is interpreted on symbolic values. It reads no byte that the standard does not allow, since that
// would be a fault. Each branch may fork, so conditions use `&` and `|` wherever both sides are safe.
#pragma once

#include <errno.h>
#include <stddef.h>

/// Gives NULL only where the job lets allocation fail.
void* __summbv_allocate(size_t size, size_t alignment, int zeroed);
/// Takes NULL. Faults on anything else but a live heap block.
void __summbv_release(void* block);
/// Faults as `__summbv_release` does.
size_t __summbv_block_size(void* block);
_Noreturn void __summbv_exit(int status);
_Noreturn void __summbv_abort(void);
_Noreturn void __summbv_assertion_failed(const char* text);
/// The program's destructors in their order, and then NULL.
void (*__summbv_destructor(unsigned index))(void);
/// The bytes of standard input, with a NUL after them.
const char* __summbv_input(size_t* size);
/// A signed overflow if the condition holds, for a job that does not let those wrap.
void __summbv_overflow_if(int condition);
/// Makes the verdict Unknown.
_Noreturn void __summbv_unsupported(const char* what);

/// `value` if `condition` is 1, and 0 if it is 0.
#define WHEN(condition, value) (-(__typeof__((value) + 0))(condition) & (value))
/// `low <= c && c <= high`
#define WITHIN(c, low, high) ((unsigned)(c) - (low) <= (unsigned)(high) - (low))

#define IS_DIGIT(c) WITHIN(c, '0', '9')
#define IS_UPPER(c) WITHIN(c, 'A', 'Z')
#define IS_LOWER(c) WITHIN(c, 'a', 'z')
#define IS_SPACE(c) (((c) == ' ') | WITHIN(c, '\t', '\r'))
#define TO_LOWER(c) ((c) + WHEN(IS_UPPER(c), 'a' - 'A'))
#define TO_UPPER(c) ((c) - WHEN(IS_LOWER(c), 'a' - 'A'))

/// Faults unless all `size` bytes can be read. An object has no holes, so its two ends tell.
static inline void touch(const void* start, size_t size) {
  const volatile char* bytes = start;
  if (size == 0) return;
  (void)bytes[0];
  (void)bytes[size > __PTRDIFF_MAX__ ? __PTRDIFF_MAX__ : size - 1];
}

// Calls a function of summbv's libc and its namesake in glibc on the same memory, and compares what they did.
#pragma once

#include <errno.h>
#include <setjmp.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define ONE_OF(array) (array)[below(COUNT(array))]

/// The model of a function or variable that glibc's headers declare.
#define MODEL(name)                                                                                          \
  (*({                                                                                                       \
    extern __typeof__(name) model_##name;                                                                    \
    &model_##name;                                                                                           \
  }))

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)

/// Compares the results as `equal` says, errno, and the memory from `place`. The arguments are evaluated
/// twice.
#define SAME_BY(equal, name, ...)                                                                            \
  ({                                                                                                         \
    beginReference();                                                                                        \
    __auto_type expected = (name)(__VA_ARGS__);                                                              \
    beginModel();                                                                                            \
    __auto_type actual = MODEL(name)(__VA_ARGS__);                                                           \
    check(hadSameEffects() && equal(expected, actual), #name "(" #__VA_ARGS__ ")", __FILE__, __LINE__);      \
    expected;                                                                                                \
  })

#define EQUAL(a, b) ((a) == (b))
#define SAME(...) SAME_BY(EQUAL, __VA_ARGS__)
#define SAME_SIGN(a, b) (((a) < 0) == ((b) < 0) && ((a) > 0) == ((b) > 0))
#define SAME_TEXT(a, b) ((a) && (b) ? strcmp(a, b) == 0 : (a) == (b))

/// How a model can leave without returning.
typedef enum { Returned, Exited, Aborted, FailedAssertion, Unsupported, Faulted } Ending;

#define ENDING(call)                                                                                         \
  ({                                                                                                         \
    ending = Returned;                                                                                       \
    if (!sigsetjmp(*armEscape(), 1)) (void)(call);                                                           \
    disarmEscape();                                                                                          \
    ending;                                                                                                  \
  })

extern volatile Ending ending;
extern int exitStatus;
extern int allocationFails;
sigjmp_buf* armEscape(void);
void disarmEscape(void);

enum { Slots = 4, SlotSize = 512 };

/// A copy of `bytes` that ends where a slot ends. To touch the byte after it is a fault.
void* place(int slot, const void* bytes, size_t size);
char* placeString(int slot, const char* text);

uint64_t randomBits(void);
size_t below(size_t bound);
/// Up to `most` characters of the alphabet.
char* randomString(int slot, const char* alphabet, size_t most);

/// Says, as printf would, which input the checks that follow are about.
void describe(const char* format, ...);
void check(int holds, const char* what, const char* file, int line);
void beginReference(void);
void beginModel(void);
int hadSameEffects(void);

void addTest(void (*test)(void));

#define TEST(name)                                                                                           \
  static void name(void);                                                                                    \
  __attribute__((constructor)) static void add_##name(void) { addTest(name); }                               \
  static void name(void)

#include "harness.h"

void* __memcpy_chk(void* to, const void* from, size_t n, size_t room);
void* __memset_chk(void* to, int c, size_t n, size_t room);
char* __strcpy_chk(char* to, const char* from, size_t room);
char* __stpcpy_chk(char* to, const char* from, size_t room);
char* __strcat_chk(char* to, const char* from, size_t room);
char* __strncpy_chk(char* to, const char* from, size_t n, size_t room);
char* __strncat_chk(char* to, const char* from, size_t n, size_t room);
int __sprintf_chk(char* buffer, int level, size_t room, const char* format, ...);
int __snprintf_chk(char* buffer, size_t size, int level, size_t room, const char* format, ...);
int __printf_chk(int level, const char* format, ...);

static char* target(void) { return place(0, "a\0######", 8); }

/// `room` among the arguments is first just enough, and then one byte short.
#define NEEDS(needed, name, ...)                                                                             \
  do {                                                                                                       \
    size_t room = needed;                                                                                    \
    SAME(name, target(), __VA_ARGS__);                                                                       \
    room--;                                                                                                  \
    CHECK(ENDING(MODEL(name)(target(), __VA_ARGS__)) == FailedAssertion);                                    \
  } while (0)

TEST(fortifiedCallsStopAtTheStatedSize) {
  NEEDS(3, __memcpy_chk, "xyz", 3, room);
  NEEDS(3, __memset_chk, 'x', 3, room);
  NEEDS(4, __strcpy_chk, "xyz", room);
  NEEDS(4, __stpcpy_chk, "xyz", room);
  NEEDS(5, __strcat_chk, "xyz", room);
  NEEDS(6, __strncpy_chk, "xyz", 6, room);
  NEEDS(4, __strncat_chk, "xyz", 2, room);
  NEEDS(4, __sprintf_chk, 1, room, "%d", 123);
  NEEDS(6, __snprintf_chk, 6, 1, room, "%d", 123);
  CHECK(MODEL(__printf_chk)(1, "%d", 123) == 3);
}

TEST(anOverflowOfTheObjectIsStillAMemoryFault) {
  CHECK(ENDING(MODEL(__strcpy_chk)(target(), "12345678", 8)) == Faulted);
}

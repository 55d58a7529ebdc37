// What calls become under _FORTIFY_SOURCE. `room` is the size of the destination, as the compiler knows it.
//
// The plain operation comes first, so an overflow of the object is the same fault as without fortification.
// What glibc stops besides, such as an overflow into the next member of a structure, is a failed assertion.
#include "format.h"

#include <stdio.h>
#include <string.h>
#include <wchar.h>

#define UNUSED __attribute__((unused))

_Noreturn void __chk_fail(void) { __summbv_assertion_failed("the destination is large enough"); }
_Noreturn void __stack_chk_fail(void) { __summbv_assertion_failed("the stack is intact"); }

static void requireRoom(size_t needed, size_t room) {
  if (needed > room) __chk_fail();
}

#define DEFINE_COUNTED(name, Target, Source)                                                                 \
  Target* __##name##_chk(Target* to, Source from, size_t n, size_t room) {                                   \
    Target* result = name(to, from, n);                                                                      \
    requireRoom(n, room);                                                                                    \
    return result;                                                                                           \
  }

DEFINE_COUNTED(memcpy, void, const void*)
DEFINE_COUNTED(memmove, void, const void*)
DEFINE_COUNTED(mempcpy, void, const void*)
DEFINE_COUNTED(memset, void, int)
DEFINE_COUNTED(strncpy, char, const char*)
DEFINE_COUNTED(stpncpy, char, const char*)
DEFINE_COUNTED(wmemcpy, wchar_t, const wchar_t*)
DEFINE_COUNTED(wmemmove, wchar_t, const wchar_t*)
DEFINE_COUNTED(wmempcpy, wchar_t, const wchar_t*)
DEFINE_COUNTED(wmemset, wchar_t, wchar_t)
DEFINE_COUNTED(wcsncpy, wchar_t, const wchar_t*)
DEFINE_COUNTED(wcpncpy, wchar_t, const wchar_t*)

#define DEFINE_TERMINATED(name, Char, length)                                                                \
  Char* __##name##_chk(Char* to, const Char* from, size_t room) {                                            \
    Char* result = name(to, from);                                                                           \
    requireRoom(length(to) + 1, room);                                                                       \
    return result;                                                                                           \
  }

DEFINE_TERMINATED(strcpy, char, strlen)
DEFINE_TERMINATED(stpcpy, char, strlen)
DEFINE_TERMINATED(strcat, char, strlen)
DEFINE_TERMINATED(wcscpy, wchar_t, wcslen)
DEFINE_TERMINATED(wcpcpy, wchar_t, wcslen)
DEFINE_TERMINATED(wcscat, wchar_t, wcslen)

char* __strncat_chk(char* to, const char* from, size_t n, size_t room) {
  requireRoom(strlen(strncat(to, from, n)) + 1, room);
  return to;
}

wchar_t* __wcsncat_chk(wchar_t* to, const wchar_t* from, size_t n, size_t room) {
  requireRoom(wcslen(wcsncat(to, from, n)) + 1, room);
  return to;
}

void __explicit_bzero_chk(void* to, size_t n, size_t room) { __memset_chk(to, 0, n, room); }

int __vsnprintf_chk(char* buffer, size_t size, UNUSED int level, size_t room, const char* format,
                    va_list arguments) {
  int length = vsnprintf(buffer, size, format, arguments);
  requireRoom(size, room);
  return length;
}

int __vsprintf_chk(char* buffer, UNUSED int level, size_t room, const char* format, va_list arguments) {
  int length = vsprintf(buffer, format, arguments);
  requireRoom((size_t)length + 1, room);
  return length;
}

int __snprintf_chk(char* buffer, size_t size, int level, size_t room, const char* format, ...) {
  RETURN_WITH_ARGUMENTS(__vsnprintf_chk(buffer, size, level, room, format, arguments));
}

int __sprintf_chk(char* buffer, int level, size_t room, const char* format, ...) {
  RETURN_WITH_ARGUMENTS(__vsprintf_chk(buffer, level, room, format, arguments));
}

#define DEFINE_PRINTING(name, Target)                                                                        \
  int __v##name##_chk(Target target, UNUSED int level, const char* format, va_list arguments) {              \
    return v##name(target, format, arguments);                                                               \
  }                                                                                                          \
  int __##name##_chk(Target target, UNUSED int level, const char* format, ...) {                             \
    RETURN_WITH_ARGUMENTS(v##name(target, format, arguments));                                               \
  }

DEFINE_PRINTING(fprintf, FILE*)
DEFINE_PRINTING(dprintf, int)
DEFINE_PRINTING(asprintf, char**)

int __vprintf_chk(UNUSED int level, const char* format, va_list arguments) {
  return vprintf(format, arguments);
}

int __printf_chk(UNUSED int level, const char* format, ...) {
  RETURN_WITH_ARGUMENTS(vprintf(format, arguments));
}

// string.h and strings.h.
#include "model.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define CHAR char
#define SOUGHT int
#define MEMORY void
#define STR(name) str##name
#define STP(name) stp##name
#define MEM(name) mem##name
#define TOKENISE strtok_r
#define ORDER(a, b) ((unsigned char)(a) - (unsigned char)(b))
#include "text_template.h"

void* memset(void* to, int c, size_t n) {
  __builtin_memset(to, c, n);
  return to;
}

void* memccpy(void* to, const void* from, int c, size_t n) {
  char* target = to;
  const char* source = from;
  for (size_t i = 0; i < n; i++)
    if ((target[i] = source[i]) == (char)c) return target + i + 1;
  return NULL;
}

void* memrchr(const void* block, int c, size_t n) {
  const char* s = block;
  while (n-- > 0)
    if (s[n] == (char)c) return (char*)s + n;
  return NULL;
}

void* rawmemchr(const void* block, int c) { return memchr(block, c, __SIZE_MAX__); }

void* memmem(const void* haystack, size_t size, const void* needle, size_t length) {
  if (length > size) return NULL;
  for (size_t i = 0; i <= size - length; i++)
    if (memcmp((const char*)haystack + i, needle, length) == 0) return (char*)haystack + i;
  return NULL;
}

void* memfrob(void* block, size_t n) {
  for (size_t i = 0; i < n; i++) ((char*)block)[i] ^= 42;
  return block;
}

char* strndup(const char* s, size_t n) {
  size_t length = strnlen(s, n);
  char* copy = malloc(length + 1);
  if (copy) *(char*)mempcpy(copy, s, length) = 0;
  return copy;
}

size_t strlcpy(char* to, const char* from, size_t size) {
  size_t length = 0;
  for (; from[length]; length++)
    if (length + 1 < size) to[length] = from[length];
  if (size != 0) to[length < size ? length : size - 1] = 0;
  return length;
}

size_t strlcat(char* to, const char* from, size_t size) {
  size_t length = strnlen(to, size);
  return length + strlcpy(to + length, from, size - length);
}

static int folded(unsigned char c) { return TO_LOWER(c); }

int strncasecmp(const char* a, const char* b, size_t n) {
  for (size_t i = 0; i < n; i++) {
    int x = folded(a[i]), y = folded(b[i]);
    if ((x != y) | (a[i] == 0)) return x - y;
  }
  return 0;
}

int strcasecmp(const char* a, const char* b) { return strncasecmp(a, b, __SIZE_MAX__); }

char* strcasestr(const char* haystack, const char* needle) {
  for (size_t length = strlen(needle); strncasecmp(haystack, needle, length) != 0; haystack++)
    if (*haystack == 0) return NULL;
  return (char*)haystack;
}

static size_t countDigits(const char* s) {
  size_t count = 0;
  while (IS_DIGIT(s[count])) count++;
  return count;
}

int strverscmp(const char* a, const char* b) {
  // `run` is the start of the digits that lead up to the first difference.
  size_t i = 0, run = 0;
  int onlyZeros = 1;
  for (; a[i] == b[i]; i++) {
    if (a[i] == 0) return 0;
    if (!IS_DIGIT(a[i])) run = i + 1;
    onlyZeros = !IS_DIGIT(a[i]) | (onlyZeros & (a[i] == '0'));
  }
  if (WITHIN(a[run], '1', '9') & WITHIN(b[run], '1', '9')) {
    // Of two whole numbers, the longer is the larger.
    size_t left = countDigits(a + i), right = countDigits(b + i);
    if (left != right) return left < right ? -1 : 1;
  } else if ((run < i) & onlyZeros & (IS_DIGIT(a[i]) != IS_DIGIT(b[i]))) {
    // Leading zeros make a fraction, and the one that goes on comes first.
    return IS_DIGIT(a[i]) ? -1 : 1;
  }
  return ORDER(a[i], b[i]);
}

char* strtok(char* s, const char* delimiters) {
  static char* rest;
  return strtok_r(s, delimiters, &rest);
}

char* strsep(char** rest, const char* delimiters) {
  char* token = *rest;
  if (!token) return NULL;
  char* end = strpbrk(token, delimiters);
  if (end) *end++ = 0;
  *rest = end;
  return token;
}

char* basename(const char* path) {
  char* slash = strrchr(path, '/');
  return slash ? slash + 1 : (char*)path;
}

int bcmp(const void* a, const void* b, size_t n) { return memcmp(a, b, n); }
void bcopy(const void* from, void* to, size_t n) { memmove(to, from, n); }
void bzero(void* to, size_t n) { memset(to, 0, n); }
void explicit_bzero(void* to, size_t n) { memset(to, 0, n); }
char* index(const char* s, int c) { return strchr(s, c); }
char* rindex(const char* s, int c) { return strrchr(s, c); }

int ffs(int value) { return __builtin_ffs(value); }
int ffsl(long value) { return __builtin_ffsl(value); }
int ffsll(long long value) { return __builtin_ffsll(value); }

// Names that preprocessed programs have from the macros of glibc's headers.
void* __mempcpy(void* to, const void* from, size_t n) { return mempcpy(to, from, n); }
char* __stpcpy(char* to, const char* from) { return stpcpy(to, from); }
char* __stpncpy(char* to, const char* from, size_t n) { return stpncpy(to, from, n); }
char* __strdup(const char* s) { return strdup(s); }
char* __strndup(const char* s, size_t n) { return strndup(s, n); }
char* __strtok_r(char* s, const char* delimiters, char** rest) { return strtok_r(s, delimiters, rest); }

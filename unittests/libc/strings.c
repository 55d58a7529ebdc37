#include "harness.h"

#include <stdio.h>
#include <strings.h>

// glibc promises the difference of the bytes nowhere, and its variants for some processors give only the
// sign.
#define SAME_ORDER(...) SAME_BY(SAME_SIGN, __VA_ARGS__)

size_t model_strlcpy(char* to, const char* from, size_t size);
size_t model_strlcat(char* to, const char* from, size_t size);

enum { Rounds = 3000, Room = 32 };

static const char* const alphabets[] = {"ab", "aAbB", "a/,\x80\xff", "@AZ[`az{\xc1\xe1"};
static const int sought[] = {0, 'a', 'b', 'A', 0x80, -128, -1, 255, 256, 'a' + 256, 'a' - 256};

/// A string with room after it.
static char* placeTarget(const char* text) {
  char bytes[Room];
  memset(bytes, '#', Room);
  return strcpy(place(2, bytes, Room), text);
}

TEST(stringsAreReadAsInGlibc) {
  for (int round = 0; round < Rounds; round++) {
    const char* alphabet = ONE_OF(alphabets);
    const char *a = randomString(0, alphabet, 7), *b = randomString(1, alphabet, 4);
    const int c = ONE_OF(sought);
    const size_t n = below(8) ? below(9) : SIZE_MAX;
    describe("\"%s\", \"%s\", %d, %zu", a, b, c, n);
    SAME(strlen, a);
    SAME(strnlen, a, n);
    SAME_ORDER(strcmp, a, b);
    SAME_ORDER(strcoll, a, b);
    SAME_ORDER(strncmp, a, b, n);
    SAME_ORDER(strcasecmp, a, b);
    SAME_ORDER(strncasecmp, a, b, n);
    SAME(strchr, a, c);
    SAME(strrchr, a, c);
    SAME(strchrnul, a, c);
    SAME(index, a, c);
    SAME(rindex, a, c);
    SAME(rawmemchr, a, 256);
    SAME(strspn, a, b);
    SAME(strcspn, a, b);
    SAME(strpbrk, a, b);
    SAME(strstr, a, b);
    SAME(strcasestr, a, b);
    SAME(basename, a);
    SAME_BY(SAME_TEXT, strdup, a);
    SAME_BY(SAME_TEXT, strndup, a, n);
  }
}

TEST(stringsAreWrittenAsInGlibc) {
  for (int round = 0; round < Rounds; round++) {
    const char *a = randomString(0, "ab\xff", 7), *b = randomString(1, "ab\xff", 7);
    const size_t n = below(12);
    describe("\"%s\", \"%s\", %zu", a, b, n);
    SAME(strcpy, placeTarget(a), b);
    SAME(stpcpy, placeTarget(a), b);
    SAME(strncpy, placeTarget(a), b, n);
    SAME(stpncpy, placeTarget(a), b, n);
    SAME(strcat, placeTarget(a), b);
    SAME(strncat, placeTarget(a), b, n);
    SAME(strxfrm, placeTarget(a), b, n);
  }
}

TEST(blocksNeedNoTerminator) {
  for (int round = 0; round < Rounds; round++) {
    char bytes[16];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = "\0aaab\x80"[below(6)];
    const size_t n = below(9), m = below(4), from = below(8), to = below(8);
    const char *a = place(0, bytes, n), *b = place(1, bytes + from, n), *needle = place(3, bytes + to, m);
    const int c = ONE_OF(sought);
    describe("round %d", round);
    SAME(memchr, a, c, n);
    SAME(memrchr, a, c, n);
    SAME(memmem, a, n, needle, m);
    SAME_ORDER(memcmp, a, b, n);
    SAME_ORDER(strncmp, a, b, n);
    SAME_ORDER(strncasecmp, a, b, n);
    SAME_BY(SAME_SIGN, bcmp, a, b, n);
    SAME(strnlen, a, n);
    SAME_BY(SAME_TEXT, strndup, a, n);
    SAME(strncpy, placeTarget(""), a, n);
    SAME(strncat, placeTarget("x"), a, n);
    SAME(memcpy, placeTarget(""), a, n);
    SAME(mempcpy, placeTarget(""), a, n);
    SAME(memccpy, placeTarget(""), a, c, n);
    SAME(memset, placeTarget(""), c, n);
    SAME(memfrob, placeTarget("abc"), n);
    char* both = place(2, bytes, sizeof bytes);
    SAME(memmove, both + to, both + from, n);
  }
}

TEST(oldNamesTakeTheirOwnArguments) {
  char text[] = "abcdef";
  MODEL(bcopy)(text, text + 1, 2);
  MODEL(bzero)(text + 3, 1);
  MODEL(explicit_bzero)(text + 5, 1);
  CHECK(memcmp(text, "aab\0e\0", sizeof text) == 0);
}

TEST(tokensAreCutAsInGlibc) {
  for (int round = 0; round < Rounds; round++) {
    char* text = randomString(0, "ab,;", 8);
    const char* delimiters = randomString(1, ",;", 2);
    describe("\"%s\", \"%s\"", text, delimiters);
    char** rest = place(2, &text, sizeof text);
    if (round % 3 == 0) {
      while (SAME(strsep, rest, delimiters)) continue;
    } else if (round % 3 == 1) {
      while (SAME(strtok_r, text, delimiters, rest)) text = NULL;
    } else {
      while (SAME(strtok, text, delimiters)) text = NULL;
    }
  }
}

TEST(versionsAreOrderedAsInGlibc) {
  for (int round = 0; round < 10 * Rounds; round++) {
    const char *a = randomString(0, "0001129.a", 5), *b = randomString(1, "0001129.a", 5);
    describe("\"%s\", \"%s\"", a, b);
    SAME(strverscmp, a, b);
  }
}

// glibc 2.36 has neither function, and snprintf cuts in the same way.
TEST(boundedCopiesCutAndTerminate) {
  for (int round = 0; round < Rounds; round++) {
    const char *a = randomString(0, "ab", 5), *b = randomString(1, "cd", 5);
    const size_t size = below(12), used = strnlen(a, size);
    describe("\"%s\", \"%s\", %zu", a, b, size);
    char expected[Room];
    memcpy(expected, placeTarget(a), Room);
    char* target = placeTarget(a);
    CHECK(model_strlcat(target, b, size) == used + snprintf(expected + used, size - used, "%s", b));
    CHECK(memcmp(target, expected, Room) == 0);
    CHECK(model_strlcpy(target, b, size) == (size_t)snprintf(expected, size, "%s", b));
    CHECK(memcmp(target, expected, Room) == 0);
  }
}

TEST(faultsThatOtherModelsHaveShipped) {
  CHECK(MODEL(strncmp)("aa", "bb", 1) == -1);
  CHECK(MODEL(strncmp)("aaa", "aa", 3) == 'a');
  CHECK(memcmp(MODEL(strncpy)(placeTarget("xxxxx"), "a", 4), "a\0\0\0x", 5) == 0);
  CHECK(MODEL(strstr)(placeString(0, "ab"), "abc") == NULL);
  CHECK(MODEL(strstr)("a\0bc", "bc") == NULL);
  CHECK(MODEL(strcmp)("\0AB", "\0AA") == 0);
  CHECK(MODEL(strncmp)("a", "b", 0) == 0);
  const char* text = "abc";
  CHECK(MODEL(strchr)(text, 0) == text + 3);
  CHECK(memcmp(MODEL(strcat)(placeTarget("a"), "b"), "ab\0#", 4) == 0);
  CHECK(MODEL(strcmp)("\x80", "a") == 0x80 - 'a');
  CHECK(MODEL(memchr)(text, 'b' + 256, 3) == text + 1);
  char* target = placeTarget("x");
  CHECK(MODEL(memccpy)(target, "a", 'a', 0) == NULL && *target == 'x');
  CHECK(model_strlcpy(target, "abc", 0) == 3 && *target == 'x');
}

TEST(memcmpNeedsAllItsBytes) {
  CHECK(ENDING(MODEL(memcmp)(placeString(0, "a"), "xyz", 3)) == Faulted);
  CHECK(ENDING(MODEL(memchr)(placeString(0, "a"), 'a', 3)) == Returned);
}

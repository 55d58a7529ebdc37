#include "harness.h"

#include <wchar.h>

#define SAME_WIDE_TEXT(a, b) (wcscmp(a, b) == 0)

static const wchar_t alphabet[] = {L'a', L'b', L'a' + 0x100, 0x10000, -5};

static wchar_t* randomWideString(int slot, size_t most) {
  wchar_t text[16] = {0};
  const size_t length = below(most + 1);
  for (size_t i = 0; i < length; i++) text[i] = ONE_OF(alphabet);
  return place(slot, text, (length + 1) * sizeof *text);
}

static wchar_t* placeTarget(const wchar_t* text) {
  wchar_t room[32];
  return place(2, wcscpy(wmemset(room, L'#', COUNT(room)), text), sizeof room);
}

TEST(wideStringsAreAsInGlibc) {
  for (int round = 0; round < 3000; round++) {
    wchar_t *a = randomWideString(0, 6), *b = randomWideString(1, 3);
    const wchar_t c = below(4) ? ONE_OF(alphabet) : 0;
    const size_t n = below(9), both = wcsnlen(a, wcslen(b)) + 1;
    describe("round %d", round);
    SAME(wcslen, a);
    SAME(wcsnlen, a, n);
    SAME_BY(SAME_SIGN, wcscmp, a, b);
    SAME_BY(SAME_SIGN, wcscoll, a, b);
    SAME_BY(SAME_SIGN, wcsncmp, a, b, n);
    SAME_BY(SAME_SIGN, wmemcmp, a, b, both);
    SAME(wcschr, a, c);
    SAME(wcschrnul, a, c);
    SAME(wcsrchr, a, c);
    SAME(wmemchr, a, c, both);
    SAME(wcsspn, a, b);
    SAME(wcscspn, a, b);
    SAME(wcspbrk, a, b);
    SAME(wcsstr, a, b);
    SAME_BY(SAME_WIDE_TEXT, wcsdup, a);
    SAME(wcscpy, placeTarget(a), b);
    SAME(wcpcpy, placeTarget(a), b);
    SAME(wcsncpy, placeTarget(a), b, n);
    SAME(wcpncpy, placeTarget(a), b, n);
    SAME(wcscat, placeTarget(a), b);
    SAME(wcsncat, placeTarget(a), b, n);
    SAME(wcsxfrm, placeTarget(a), b, n);
    SAME(wmemcpy, placeTarget(a), b, both);
    SAME(wmempcpy, placeTarget(a), b, both);
    SAME(wmemmove, placeTarget(a), b, both);
    SAME(wmemset, placeTarget(a), c, n);
    wchar_t** rest = place(3, &a, sizeof a);
    while (SAME(wcstok, a, b, rest)) a = NULL;
  }
}

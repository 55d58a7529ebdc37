#include "harness.h"

#include <arpa/inet.h>
#include <inttypes.h>
#include <stdio.h>

#define SAME_DIVISION(a, b) ((a).quot == (b).quot && (a).rem == (b).rem)

static void convertInEveryWay(const char* text, int base) {
  describe("\"%s\" in base %d", text, base);
  char** end = place(1, &(char*){NULL}, sizeof *end);
  SAME(strtol, text, end, base);
  SAME(strtoul, text, end, base);
  SAME(strtoll, text, end, base);
  SAME(strtoull, text, end, base);
  SAME(strtoimax, text, NULL, base);
  SAME(strtoumax, text, NULL, base);
  SAME(atoi, text);
  SAME(atol, text);
  SAME(atoll, text);
}

TEST(numeralsAreReadAsInGlibc) {
  static const char* const alphabets[] = {" \t+-00xX19", "0x1fFgzZ/:@[`{\xb1", "0123456789", "01"};
  static const int bases[] = {0, 0, 10, 10, 16, 16, 2, 8, 11, 36, 1, 37, -1};
  for (int round = 0; round < 10000; round++)
    convertInEveryWay(randomString(0, ONE_OF(alphabets), below(3) ? 5 : 70), ONE_OF(bases));
}

TEST(numeralsOverflowAsInGlibc) {
  static const char* const stems[] = {"214748364", "429496729", "922337203685477580", "1844674407370955161"};
  for (size_t i = 0; i < COUNT(stems); i++) {
    for (int last = 0; last <= 10; last++) {
      char text[32];
      sprintf(text, "-%s%d", stems[i], last);
      convertInEveryWay(placeString(0, text), 10);
      convertInEveryWay(placeString(0, text + 1), 0);
    }
  }
}

TEST(arithmeticIsAsInGlibc) {
  for (int round = 0; round < 1000; round++) {
    const long long a = (long long)randomBits() >> below(64), b = (long long)randomBits() >> below(64) | 1;
    const long long sparse = below(8) ? (long long)(randomBits() << below(64)) : 0;
    describe("%lld, %lld, %lld", a, b, sparse);
    SAME(abs, (int)a);
    SAME(labs, (long)a);
    SAME(llabs, a);
    SAME(imaxabs, a);
    SAME_BY(SAME_DIVISION, div, (int)a, (int)b);
    SAME_BY(SAME_DIVISION, ldiv, (long)a, (long)b);
    SAME_BY(SAME_DIVISION, lldiv, a, b);
    SAME_BY(SAME_DIVISION, imaxdiv, a, b);
    SAME(ffs, (int)sparse);
    SAME(ffsl, (long)sparse);
    SAME(ffsll, sparse);
    SAME(htonl, a);
    SAME(ntohl, a);
    SAME(htons, a);
    SAME(ntohs, a);
  }
}

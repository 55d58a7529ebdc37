#include "harness.h"

int __isoc99_sscanf(const char* input, const char* format, ...);

// A number that does not fit is undefined, and whether glibc's ERANGE survives depends on what follows it.
#define DEFINE_WITHOUT_ERRNO(name, function)                                                                 \
  int name(const char* input, const char* format, void* a, void* b, void* c) {                               \
    const int count = function(input, format, a, b, c);                                                      \
    errno = 0;                                                                                               \
    return count;                                                                                            \
  }
DEFINE_WITHOUT_ERRNO(scanThree, __isoc99_sscanf)
DEFINE_WITHOUT_ERRNO(model_scanThree, MODEL(__isoc99_sscanf))

TEST(textIsScannedAsInGlibc) {
  static const char* const directives[] = {
      "%d",  "%i",  "%u",   "%x",    "%o",  "%hhd", "%hu", "%ld", "%lli",   "%llx",    "%zu", "%1d",
      "%2i", "%3x", "%*d",  "%s",    "%2s", "%*s",  "%c",  "%3c", "%[a-f]", "%2[^ ,]", "%n",  "%[]0-]",
      "%%",  " ",   " %c ", "%[^]]", "%d,", "x%d",  "%1x", "%2x", "%[9-0]", ""};
  static const char* const alphabets[] = {" 0123-+x,", "0x1af%] -", "99 -"};
  static const char blank[64];
  for (int round = 0; round < 40000; round++) {
    char format[32] = "";
    for (int i = 0; i < 3; i++) strcat(format, ONE_OF(directives));
    const char* input = randomString(0, ONE_OF(alphabets), below(4) ? 8 : 30);
    describe("\"%s\" by \"%s\"", input, format);
    SAME(scanThree, input, format, place(1, blank, 64), place(2, blank, 64), place(3, blank, 64));
  }
}

TEST(whatCannotBeScannedIsRefused) {
  static const char* const formats[] = {"%f", "%ls", "%ms", "%p", "%1$d"};
  char target[16];
  for (size_t i = 0; i < COUNT(formats); i++)
    CHECK(ENDING(MODEL(__isoc99_sscanf)("1", formats[i], target)) == Unsupported);
}

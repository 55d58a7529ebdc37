#include "harness.h"

#include <ctype.h>
#include <limits.h>

TEST(everyCharacterIsClassedAsInGlibc) {
  for (int c = -128; c <= 255; c++) {
    describe("%d", c);
    CHECK((*MODEL(__ctype_b_loc)())[c] == (*__ctype_b_loc())[c]);
    CHECK((*MODEL(__ctype_tolower_loc)())[c] == (*__ctype_tolower_loc())[c]);
    CHECK((*MODEL(__ctype_toupper_loc)())[c] == (*__ctype_toupper_loc())[c]);
    SAME(isalnum, c);
    SAME(isalpha, c);
    SAME(isascii, c);
    SAME(isblank, c);
    SAME(iscntrl, c);
    SAME(isdigit, c);
    SAME(isgraph, c);
    SAME(islower, c);
    SAME(isprint, c);
    SAME(ispunct, c);
    SAME(isspace, c);
    SAME(isupper, c);
    SAME(isxdigit, c);
    SAME(isctype, c, _ISalpha | _ISblank);
    SAME(toascii, c);
    SAME(tolower, c);
    SAME(toupper, c);
    SAME(_tolower, c);
    SAME(_toupper, c);
  }
}

TEST(caseChangesTakeAnyInteger) {
  static const int others[] = {INT_MIN, -129, 256, 'A' + 256, 'a' + 256, INT_MAX};
  for (size_t i = 0; i < COUNT(others); i++) {
    SAME(tolower, others[i]);
    SAME(toupper, others[i]);
  }
}

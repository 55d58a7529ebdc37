// ctype.h in the C locale: the functions, and the tables that glibc's macros read.
#define __NO_CTYPE
#include "model.h"

#include <ctype.h>
#include <stdint.h>

#define IS_ALPHA(c) (IS_UPPER(c) | IS_LOWER(c))
#define IS_ALNUM(c) (IS_ALPHA(c) | IS_DIGIT(c))
#define IS_XDIGIT(c) (IS_DIGIT(c) | WITHIN((c) | 0x20, 'a', 'f'))
#define IS_PRINT(c) WITHIN(c, ' ', '~')
#define IS_GRAPH(c) WITHIN(c, '!', '~')
#define IS_BLANK(c) (((c) == ' ') | ((c) == '\t'))
#define IS_CNTRL(c) (WITHIN(c, 0, 0x1f) | ((c) == 0x7f))
#define IS_PUNCT(c) (IS_GRAPH(c) & (IS_ALNUM(c) == 0))

// clang-format off
#define FOR_EACH_CLASS(apply, c)                                                                             \
  apply(upper, IS_UPPER(c)) apply(lower, IS_LOWER(c)) apply(alpha, IS_ALPHA(c)) apply(digit, IS_DIGIT(c))    \
  apply(xdigit, IS_XDIGIT(c)) apply(space, IS_SPACE(c)) apply(print, IS_PRINT(c)) apply(graph, IS_GRAPH(c))  \
  apply(blank, IS_BLANK(c)) apply(cntrl, IS_CNTRL(c)) apply(punct, IS_PUNCT(c)) apply(alnum, IS_ALNUM(c))
// clang-format on
#define CLASS_BIT(name, member) | WHEN(member, (int)_IS##name)
#define CLASSES(c) (0 FOR_EACH_CLASS(CLASS_BIT, c))

// glibc maps a negative `char`, EOF apart, to the same byte as an `unsigned char`.
#define UNSIGNED_OFFSET(c) WHEN(WITHIN(c, -128, -2), 256)
#define LOWERED(c) (TO_LOWER(c) + UNSIGNED_OFFSET(c))
#define RAISED(c) (TO_UPPER(c) + UNSIGNED_OFFSET(c))

#define FOUR(f, c) f((c)), f((c + 1)), f((c + 2)), f((c + 3))
#define SIXTEEN(f, c) FOUR(f, c), FOUR(f, c + 4), FOUR(f, c + 8), FOUR(f, c + 12)
#define SIXTY_FOUR(f, c) SIXTEEN(f, c), SIXTEEN(f, c + 16), SIXTEEN(f, c + 32), SIXTEEN(f, c + 48)
#define HALF(f, c) SIXTY_FOUR(f, c), SIXTY_FOUR(f, c + 64)

// Each has an entry for -128 to 255. Only ASCII has classes.
static const unsigned short classTable[384] = {[128] = HALF(CLASSES, 0)};
static const int32_t lowerTable[384] = {HALF(LOWERED, -128), HALF(LOWERED, 0), HALF(LOWERED, 128)};
static const int32_t upperTable[384] = {HALF(RAISED, -128), HALF(RAISED, 0), HALF(RAISED, 128)};

static const unsigned short* const classes = classTable + 128;
static const int32_t* const lowered = lowerTable + 128;
static const int32_t* const raised = upperTable + 128;

const unsigned short** __ctype_b_loc(void) { return (const unsigned short**)&classes; }
const int32_t** __ctype_tolower_loc(void) { return (const int32_t**)&lowered; }
const int32_t** __ctype_toupper_loc(void) { return (const int32_t**)&raised; }

// Arithmetic makes a smaller term than a table does. Outside the table, the read faults as the macro's would.
#define DEFINE_CLASS(name, member)                                                                           \
  int is##name(int c) {                                                                                      \
    if (!WITHIN(c, -128, 255)) return classes[c];                                                            \
    return WHEN(member, (int)_IS##name);                                                                     \
  }
FOR_EACH_CLASS(DEFINE_CLASS, c)

int tolower(int c) { return LOWERED(c); }
int toupper(int c) { return RAISED(c); }
int _tolower(int c) { return lowered[c]; }
int _toupper(int c) { return raised[c]; }
int isctype(int c, int mask) { return classes[c] & mask; }
int isascii(int c) { return WITHIN(c, 0, 0x7f); }
int toascii(int c) { return c & 0x7f; }

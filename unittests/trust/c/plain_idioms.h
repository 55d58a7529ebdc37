// What the statements of a generated pair mean in the function. reflective_idioms.h has the same names.
#define SET_IF(c, variable, value)                                                                           \
  if (c) variable = value
#define WRITE_IF(c, index, value)                                                                            \
  if (c) p[index] = value
#define READ_IF(c, variable, index)                                                                          \
  if (c) variable = p[index]
#define SET_SMALL(variable, value) variable = (value) & 3
#define SET_BIT(variable, value) variable = (value) & 1

#define ONLY_IF(c)
#define BLUR(c, variable)
#define REQUIRE(c)
#define EITHER(plain, reflective) plain

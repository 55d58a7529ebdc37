// What the statements of a generated pair mean in the summary. No idiom's behaviours depend on what is
// symbolic.

// These do what the function's do.
#define SET_IF(c, variable, value) variable = _ITE_VAR_(c, value, variable)
#define WRITE_IF(c, index, value) cond_write(p + (index), value, c)
#define READ_IF(c, variable, index)                                                                          \
  if (is_sat(c)) {                                                                                           \
    push_pc();                                                                                               \
    assume(c);                                                                                               \
    unsigned byte = p[index];                                                                                \
    pop_pc();                                                                                                \
    variable = _ITE_VAR_(c, byte, variable);                                                                 \
  }
#define SET_SMALL(variable, value)                                                                           \
  {                                                                                                          \
    unsigned fresh = (size_t)sym_var(2);                                                                     \
    assume(_EQ_(fresh, (value) & 3));                                                                        \
    variable = fresh;                                                                                        \
  }
#define SET_BIT(variable, value)                                                                             \
  if (sym_var(1)) {                                                                                          \
    assume((value) & 1);                                                                                     \
    variable = 1;                                                                                            \
  } else {                                                                                                   \
    assume(_NOT_((value) & 1));                                                                              \
    variable = 0;                                                                                            \
  }

// These may lose behaviours, add some, fault, or do something else.
#define ONLY_IF(c) assume(c)
#define BLUR(c, variable) variable += (size_t)sym_var(1) & (c)
#define REQUIRE(c) _assert(c)
#define EITHER(plain, reflective) reflective

// Operands are extended by their own C type.
// ARGS: -func {} --funcname function --summname summary --compile x64
// EXPECT: Exact
int function(signed char c, unsigned u) { return (c < 0) + 2 * ((long)u > -1); }

int summary(signed char c, unsigned u) { return _LT_(c, 0) + 2 * _GT_(u, -1); }

// The most negative int is its own negation here, as in compiled code.
int abs(int value) { return _ITE_VAR_(_LT_(value, 0), 0U - value, value); }

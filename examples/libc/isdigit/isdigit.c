// A constraint is a C truth value, so it can be the result.
int isdigit(int c) { return _AND_(_GE_(c, '0'), _LE_(c, '9')); }

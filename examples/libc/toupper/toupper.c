// The two cases of a letter differ in one bit.
int toupper(int c) { return _ITE_VAR_(_AND_(_GE_(c, 'a'), _LE_(c, 'z')), c ^ 32, c); }

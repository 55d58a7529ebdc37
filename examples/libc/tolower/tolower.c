// `&&` and `?:` would each fork. Their counterparts in the reflection API build one value.
int tolower(int c) { return _ITE_VAR_(_AND_(_GE_(c, 'A'), _LE_(c, 'Z')), c | 32, c); }

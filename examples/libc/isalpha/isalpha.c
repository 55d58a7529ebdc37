// Setting one bit maps both cases to the lower.
int isalpha(int c) { return _AND_(_GE_(c | 32, 'a'), _LE_(c | 32, 'z')); }

// All but the space itself lie in one range.
int isspace(int c) { return _OR_(_EQ_(c, ' '), _AND_(_GE_(c, '\t'), _LE_(c, '\r'))); }

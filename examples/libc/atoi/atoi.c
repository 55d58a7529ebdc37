// A state machine whose states are constraints, so the address of each byte is concrete however much white
// space comes first.
int atoi(const char* s) {
  cnstr_t onlySpace = true, wantsDigit = true, negative = false;
  unsigned value = 0;
  push_pc();
  for (; is_sat(_NEQ_(*s, 0)); s++) {
    assume(_NEQ_(*s, 0));
    cnstr_t digit = _AND_(wantsDigit, _AND_(_GE_(*s, '0'), _LE_(*s, '9')));
    cnstr_t sign = _AND_(onlySpace, _OR_(_EQ_(*s, '+'), _EQ_(*s, '-')));
    value = _ITE_VAR_(digit, value * 10 + (*s - '0'), value);
    negative = _OR_(negative, _AND_(onlySpace, _EQ_(*s, '-')));
    // A NUL, like any other stray byte, turns both states off for good.
    onlySpace = _AND_(onlySpace, _OR_(_EQ_(*s, ' '), _AND_(_GE_(*s, '\t'), _LE_(*s, '\r'))));
    wantsDigit = _OR_(onlySpace, _OR_(sign, digit));
  }
  pop_pc();
  return _ITE_VAR_(negative, -value, value);
}

// Takes no plus sign.
// ARGS: -func ref/atoi.c --summname summ_atoi --lib {} --arraysize 4
// EXPECT: Neither
int summ_atoi(const char *s) {
  cnstr_t leading = _EQ_(0, 0), counting = _EQ_(0, 1), negative = _EQ_(0, 1);
  unsigned value = 0;
  for (; !is_certain(_EQ_(*s, 0)); s++) {
    cnstr_t digit = _AND_(_OR_(leading, counting), _ULT_(*s - '0', 10));
    cnstr_t minus = _AND_(leading, _EQ_(*s, '-'));
    value = _ITE_VAR_(digit, value * 10 + (*s - '0'), value);
    negative = _OR_(negative, minus);
    counting = _OR_(digit, minus);
    leading = _AND_(leading, _OR_(_EQ_(*s, ' '), _ULT_(*s - 9, 5)));
  }
  return _ITE_VAR_(negative, -value, value);
}

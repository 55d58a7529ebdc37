// As strcmp. The change of case is a conditional value, where the function forks for every letter.

static int lower(unsigned char c) { return _ITE_VAR_(_AND_(_GE_(c, 'A'), _LE_(c, 'Z')), c + 32, c); }

int strcasecmp(const char* a, const char* b) {
  int x = lower(*a), y = lower(*b);
  cnstr_t tied = _AND_(_EQ_(x, y), _NEQ_(x, 0));
  if (!is_sat(tied)) return x - y;
  push_pc();
  assume(tied);
  int rest = strcasecmp(a + 1, b + 1);
  pop_pc();
  return _ITE_VAR_(tied, rest, x - y);
}

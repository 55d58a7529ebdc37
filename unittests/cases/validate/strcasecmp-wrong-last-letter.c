// Does not fold the last letter of the alphabet.
// ARGS: -func ref/strcasecmp.c --summname summ_strcasecmp --lib {} --arraysize 3
// EXPECT: Neither
static int fold(int c) { return _ITE_VAR_(_AND_(_GE_(c, 'A'), _LT_(c, 'Z')), c + 32, c); }

int summ_strcasecmp(const char *a, const char *b) {
  int x = fold((unsigned char)*a), y = fold((unsigned char)*b);
  cnstr_t stop = _OR_(_NEQ_(x, y), _EQ_(x, 0));
  if (is_certain(stop)) return x - y;
  push_pc();
  assume(_NOT_(stop));
  int rest = summ_strcasecmp(a + 1, b + 1);
  pop_pc();
  return _ITE_VAR_(stop, x - y, rest);
}

// Also finds what lies after the terminator.
// ARGS: -func ref/strstr.c --summname summ_strstr --lib {} --arraysize [4,3]
// EXPECT: Neither
static size_t room(const char *s) {
  size_t n = 0;
  while (!is_certain(_EQ_(s[n], 0))) n++;
  return n;
}

char *summ_strstr(const char *hay, const char *needle) {
  size_t h = room(hay), n = room(needle);
  char *found = 0;
  for (size_t i = h + 1; i-- > 0;) {
    cnstr_t match = _EQ_(0, 0);
    for (size_t k = n; k-- > 0;) {
      cnstr_t same = i + k <= h ? _EQ_(hay[i + k], needle[k]) : _EQ_(0, 1);
      match = _OR_(_EQ_(needle[k], 0), _AND_(same, match));
    }
    found = (char *)_ITE_VAR_(match, hay + i, found);
  }
  return found;
}

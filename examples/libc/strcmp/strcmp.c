// The first difference or NUL decides. Bytes compare as unsigned.
int strcmp(const char* a, const char* b) {
  int x = (unsigned char)*a, y = (unsigned char)*b;
  cnstr_t tied = _AND_(_EQ_(x, y), _NEQ_(x, 0));
  if (!is_sat(tied)) return x - y;
  // The next bytes exist only where these are tied.
  push_pc();
  assume(tied);
  int rest = strcmp(a + 1, b + 1);
  pop_pc();
  return _ITE_VAR_(tied, rest, x - y);
}

// As strncmp, on bytes in lower case.

static int lower(unsigned char c) { return _ITE_VAR_(_AND_(_GE_(c, 'A'), _LE_(c, 'Z')), c + 32, c); }

static int compareFrom(const char* a, const char* b, size_t i, size_t n) {
  cnstr_t inside = _ULT_(i, n);
  if (!is_sat(inside)) return 0;
  push_pc();
  assume(inside);
  int x = lower(a[i]), y = lower(b[i]);
  int result = x - y;
  cnstr_t tied = _AND_(_EQ_(x, y), _NEQ_(x, 0));
  if (is_sat(tied)) {
    assume(tied);
    result = _ITE_VAR_(tied, compareFrom(a, b, i + 1, n), result);
  }
  pop_pc();
  return _ITE_VAR_(inside, result, 0);
}

int strncasecmp(const char* a, const char* b, size_t n) { return compareFrom(a, b, 0, n); }

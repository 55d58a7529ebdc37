// The first difference before n decides. A NUL is a byte like any other.

static int compareFrom(const unsigned char* a, const unsigned char* b, size_t i, size_t n) {
  cnstr_t inside = _ULT_(i, n);
  if (!is_sat(inside)) return 0;
  push_pc();
  assume(inside);
  int result = a[i] - b[i];
  cnstr_t tied = _EQ_(a[i], b[i]);
  if (is_sat(tied)) {
    assume(tied);
    result = _ITE_VAR_(tied, compareFrom(a, b, i + 1, n), result);
  }
  pop_pc();
  return _ITE_VAR_(inside, result, 0);
}

int memcmp(const void* a, const void* b, size_t n) { return compareFrom(a, b, 0, n); }

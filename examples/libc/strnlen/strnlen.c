// The buffer may have no NUL, so each byte is read only where it comes before n.

static size_t lengthFrom(const char* s, size_t i, size_t n) {
  cnstr_t inside = _ULT_(i, n);
  if (!is_sat(inside)) return i;
  push_pc();
  assume(inside);
  size_t length = i;
  cnstr_t more = _NEQ_(s[i], 0);
  if (is_sat(more)) {
    assume(more);
    length = _ITE_VAR_(more, lengthFrom(s, i + 1, n), i);
  }
  pop_pc();
  return _ITE_VAR_(inside, length, i);
}

size_t strnlen(const char* s, size_t n) { return lengthFrom(s, 0, n); }

// One path, whose result is a chain of conditionals: s[0] == 0 ? 0 : s[1] == 0 ? 1 : ...

static size_t lengthFrom(const char* s, size_t i) {
  cnstr_t more = _NEQ_(s[i], 0);
  if (!is_sat(more)) return i;
  // The next byte exists only where this one is not the NUL.
  push_pc();
  assume(more);
  size_t rest = lengthFrom(s, i + 1);
  pop_pc();
  return _ITE_VAR_(more, rest, i);
}

size_t strlen(const char* s) { return lengthFrom(s, 0); }

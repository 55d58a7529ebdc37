// As strcat. A NUL always follows, and src[n] is never read.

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

char* strncat(char* dest, const char* src, size_t n) {
  char* end = dest + lengthFrom(dest, 0);
  cnstr_t copying = true;
  push_pc();
  for (size_t i = 0; is_sat(_ULT_(i, n)); i++) {
    assume(_ULT_(i, n));
    cnstr_t more = _AND_(_ULT_(i, n), _NEQ_(src[i], 0));
    if (!is_sat(more)) break;
    assume(more);
    copying = _AND_(copying, more);
    // Each byte takes the place of the NUL and puts a new one after it.
    cond_write(end + i, src[i], copying);
    cond_write(end + i + 1, 0, copying);
  }
  pop_pc();
  return dest;
}

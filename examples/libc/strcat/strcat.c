// strlen, and then strcpy to a symbolic address. Any byte of src may land anywhere in dest, so the result
// grows with the product of their sizes.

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

char* strcat(char* dest, const char* src) {
  char* end = dest + lengthFrom(dest, 0);
  cnstr_t copying = true;
  push_pc();
  for (size_t i = 0;; i++) {
    cond_write(end + i, src[i], copying);
    cnstr_t more = _NEQ_(src[i], 0);
    if (!is_sat(more)) break;
    assume(more);
    copying = _AND_(copying, more);
  }
  pop_pc();
  return dest;
}

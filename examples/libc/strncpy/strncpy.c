// Pads first, and copies over the padding. That way nothing depends on where the source ends.
char* strncpy(char* dest, const char* src, size_t n) {
  for (size_t i = 0; is_sat(_ULT_(i, n)); i++) cond_write(dest + i, 0, _ULT_(i, n));

  cnstr_t more = _NEQ_(n, 0), copying = true;
  push_pc();
  for (size_t i = 0; is_sat(more); i++) {
    assume(more);
    copying = _AND_(copying, more);
    cond_write(dest + i, src[i], copying);
    more = _AND_(_NEQ_(src[i], 0), _ULT_(i + 1, n));
  }
  pop_pc();
  return dest;
}

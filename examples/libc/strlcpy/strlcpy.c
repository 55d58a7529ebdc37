// Walks the whole source, since its length is the result. With n = 0, nothing is written.
size_t strlcpy(char* dest, const char* src, size_t n) {
  size_t length = 0;
  cnstr_t inside = true;
  push_pc();
  for (size_t i = 0;; i++) {
    // The last byte that fits is a NUL, whatever the source has there.
    cond_write(dest + i, _ITE_VAR_(_EQ_(i + 1, n), 0, src[i]), _AND_(inside, _ULT_(i, n)));
    length = _ITE_VAR_(inside, i, length);
    cnstr_t more = _NEQ_(src[i], 0);
    if (!is_sat(more)) break;
    assume(more);
    inside = _AND_(inside, more);
  }
  pop_pc();
  return length;
}

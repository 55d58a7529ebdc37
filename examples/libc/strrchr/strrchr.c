// Goes forwards, so that a later match takes the place of an earlier one.
char* strrchr(const char* s, int c) {
  char* last = NULL;
  cnstr_t inside = true;
  push_pc();
  for (;; s++) {
    // `last` outlives the assumptions, so `inside` repeats them.
    last = (char*)_ITE_VAR_(_AND_(inside, _EQ_(*s, (char)c)), s, last);
    cnstr_t more = _NEQ_(*s, 0);
    if (!is_sat(more)) break;
    assume(more);
    inside = _AND_(inside, more);
  }
  pop_pc();
  return last;
}

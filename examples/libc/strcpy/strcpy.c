// A byte is copied where no NUL comes before it.
char* strcpy(char* dest, const char* src) {
  cnstr_t copying = true;
  push_pc();
  for (size_t i = 0;; i++) {
    // Memory outlives the assumptions, so the guard repeats them.
    cond_write(dest + i, src[i], copying);
    cnstr_t more = _NEQ_(src[i], 0);
    if (!is_sat(more)) break;
    assume(more);
    copying = _AND_(copying, more);
  }
  pop_pc();
  return dest;
}

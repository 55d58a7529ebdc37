// As strcpy. The result is the last place that was written.
char* stpcpy(char* dest, const char* src) {
  char* end = dest;
  cnstr_t copying = true;
  push_pc();
  for (size_t i = 0;; i++) {
    cond_write(dest + i, src[i], copying);
    end = (char*)_ITE_VAR_(copying, dest + i, end);
    cnstr_t more = _NEQ_(src[i], 0);
    if (!is_sat(more)) break;
    assume(more);
    copying = _AND_(copying, more);
  }
  pop_pc();
  return end;
}

// The result is a conditional pointer. Only the low byte of c counts, and the NUL can be found too.
char* strchr(const char* s, int c) {
  cnstr_t found = _EQ_(*s, (char)c);
  cnstr_t more = _AND_(_NOT_(found), _NEQ_(*s, 0));
  char* later = NULL;
  if (is_sat(more)) {
    push_pc();
    assume(more);
    later = (char*)_ITE_VAR_(more, strchr(s + 1, c), NULL);
    pop_pc();
  }
  return (char*)_ITE_VAR_(found, s, later);
}

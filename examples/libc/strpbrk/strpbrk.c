// As strchr, for any byte of a set. The NUL is never found.

static cnstr_t contains(const char* set, char c) {
  cnstr_t more = _NEQ_(*set, 0);
  if (!is_sat(more)) return false;
  push_pc();
  assume(more);
  cnstr_t later = contains(set + 1, c);
  pop_pc();
  return _AND_(more, _OR_(_EQ_(*set, c), later));
}

char* strpbrk(const char* s, const char* accept) {
  cnstr_t more = _NEQ_(*s, 0);
  if (!is_sat(more)) return NULL;
  push_pc();
  assume(more);
  char* later = strpbrk(s + 1, accept);
  pop_pc();
  return (char*)_ITE_VAR_(more, _ITE_VAR_(contains(accept, *s), s, later), NULL);
}

// As strspn, with the set turned round.

static cnstr_t contains(const char* set, char c) {
  cnstr_t more = _NEQ_(*set, 0);
  if (!is_sat(more)) return false;
  push_pc();
  assume(more);
  cnstr_t later = contains(set + 1, c);
  pop_pc();
  return _AND_(more, _OR_(_EQ_(*set, c), later));
}

static size_t spanFrom(const char* s, const char* reject, size_t i) {
  cnstr_t more = _NEQ_(s[i], 0);
  if (!is_sat(more)) return i;
  push_pc();
  assume(more);
  size_t rest = spanFrom(s, reject, i + 1);
  pop_pc();
  return _ITE_VAR_(_AND_(more, _NOT_(contains(reject, s[i]))), rest, i);
}

size_t strcspn(const char* s, const char* reject) { return spanFrom(s, reject, 0); }

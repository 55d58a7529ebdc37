// A constraint for each place where the needle may start. An empty needle is found at once.

static cnstr_t startsWith(const char* s, const char* prefix) {
  cnstr_t complete = _EQ_(*prefix, 0);
  cnstr_t more = _AND_(_NOT_(complete), _NEQ_(*s, 0));
  if (!is_sat(more)) return complete;
  push_pc();
  assume(more);
  cnstr_t rest = startsWith(s + 1, prefix + 1);
  pop_pc();
  return _OR_(complete, _AND_(_EQ_(*s, *prefix), rest));
}

char* strstr(const char* haystack, const char* needle) {
  cnstr_t more = _NEQ_(*haystack, 0);
  char* later = NULL;
  if (is_sat(more)) {
    push_pc();
    assume(more);
    later = (char*)_ITE_VAR_(more, strstr(haystack + 1, needle), NULL);
    pop_pc();
  }
  return (char*)_ITE_VAR_(startsWith(haystack, needle), haystack, later);
}

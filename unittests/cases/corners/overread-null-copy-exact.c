// A copy of no bytes reads nothing.
// ARGS: -func {} --funcname function --summname summary --allow-overread --nullable q --maxvalue 2
// EXPECT: Exact
void function(char* p, char* q, size_t n) {
  if (q) __builtin_memcpy(p, q, n);
}

void summary(char* p, char* q, size_t n) { __builtin_memcpy(p, q, _ITE_VAR_(q, n, 0)); }

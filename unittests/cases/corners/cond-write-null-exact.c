// A conditional write needs a valid pointer only where it writes.
// ARGS: -func {} --funcname function --summname summary --nullable p
// EXPECT: Exact
void function(char* p) {
  if (p) *p = 1;
}

void summary(char* p) { cond_write(p, 1, _NEQ_(p, 0)); }

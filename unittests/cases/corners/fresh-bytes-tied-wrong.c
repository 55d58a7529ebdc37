// One fresh variable cannot cover two bytes.
// ARGS: -func {} --funcname function --summname summary --arraysize 3
// EXPECT: Neither
void function(char* p) {
  p[0] = 1;
  p[1] = 2;
}

void summary(char* p) { p[0] = p[1] = (size_t)sym_var(8); }

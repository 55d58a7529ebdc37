// allocd faults unless every size fits.
// ARGS: -func {} --funcname function --summname summary --maxvalue 6
// EXPECT: Neither
int function(char* p, size_t n) { return 0; }

int summary(char* p, size_t n) {
  allocd(p, n);
  return 0;
}

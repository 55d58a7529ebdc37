// The head of a list that can be empty is a fault.
// ARGS: -func {} --funcname function --summname summary --maxvalue 3
// EXPECT: Neither
int function(size_t n) { return 0; }

int summary(size_t n) { return lst_hd(lst_zeros(n)); }

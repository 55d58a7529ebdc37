// The variable behind an address is compared.
// ARGS: -func {} --funcname function --summname summary --defaultvalues "{1:'&'}"
// EXPECT: Neither
void function(char** end, char* p) { *end = p; }

void summary(char** end, char* p) { *end = p + 1; }

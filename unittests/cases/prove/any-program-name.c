// The file's name is only one of those that the program may be run by.
// ARGS: prove {}
// EXPECT: UNKNOWN
int main(int count, char **arguments) { sassert(count != 1 || arguments[0][0] != '/'); }

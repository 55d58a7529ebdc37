// `main` may have any number of arguments.
// ARGS: prove {}
// EXPECT: FALSE reach-error
int main(int argc, char **argv) { sassert(argc != 70); } // <- here

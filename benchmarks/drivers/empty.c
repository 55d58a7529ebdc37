// No work: what a tool takes to start.
int main(void) { return 0; }

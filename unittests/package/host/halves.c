int divided(int n) { return n / 2; }
int shifted(int n) { return n >> 1; }
int doubled(int n) { return n * 2; }

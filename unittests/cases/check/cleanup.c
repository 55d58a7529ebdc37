// With memory clean-up, a block that a global reaches must be freed too.
// ARGS: check {} --property valid-memcleanup
// EXPECT: FALSE leak
#include <stdlib.h>
void *kept;
int main(void) { kept = malloc(1); } // <- here

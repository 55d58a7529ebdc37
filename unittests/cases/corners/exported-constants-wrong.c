// Two exported constants are different objects, whatever they hold.
// ARGS: -func {} --funcname function --summname summary
// EXPECT: Neither
const int first = 1, second = 1;

const int* function(void) { return &first; }

const int* summary(void) { return &second; }

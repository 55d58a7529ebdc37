// The functions of math.h that have one right answer. The others have no body, so a call gives Unknown.
#include "model.h"

#include <float.h>
#include <limits.h>
#include <math.h>

// A factor that makes the subnormal numbers of every type normal.
#define LIFT 0x1p66
#define LIFT_EXPONENT 66

#define REAL float
#define NAME(name) name##f
#define LIMIT(name) FLT_##name
#define TOP_HALF 1
#include "math_template.h"

#define REAL double
#define NAME(name) name
#define LIMIT(name) DBL_##name
#define TOP_HALF 3
#include "math_template.h"

#define REAL long double
#define NAME(name) name##l
#define LIMIT(name) LDBL_##name
#define TOP_HALF 4
#include "math_template.h"

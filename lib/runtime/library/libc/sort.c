// qsort and bsearch. They compare the same elements in the same order as glibc's, which shows where elements
// are equal or a comparison is inconsistent.
#include "model.h"

#include <stdlib.h>

typedef struct {
  size_t size;
  int (*compare)(const void*, const void*, void*);
  void* context;
  char* scratch;
} Sorting;

static void mergeSort(char* first, size_t count, const Sorting* sorting) {
  if (count < 2) return;
  const size_t size = sorting->size;
  size_t leftCount = count / 2, rightCount = count - leftCount;
  char *left = first, *right = first + leftCount * size;
  mergeSort(left, leftCount, sorting);
  mergeSort(right, rightCount, sorting);

  size_t merged = 0;
  for (; (leftCount != 0) & (rightCount != 0); merged += size) {
    if (sorting->compare(left, right, sorting->context) <= 0) {
      __builtin_memmove(sorting->scratch + merged, left, size);
      left += size, leftCount--;
    } else {
      __builtin_memmove(sorting->scratch + merged, right, size);
      right += size, rightCount--;
    }
  }
  // What remains of the right half is in its place already.
  __builtin_memmove(first + merged, left, leftCount * size);
  __builtin_memmove(first, sorting->scratch, merged);
}

void qsort_r(void* first, size_t count, size_t size, __compar_d_fn_t compare, void* context) {
  if ((count < 2) | (size == 0)) return;
  touch(first, count * size);
  // Not from the heap, where allocation may fail.
  char scratch[count * size];
  mergeSort(first, count, &(Sorting){size, compare, context, scratch});
}

static int compareWithoutContext(const void* a, const void* b, void* compare) {
  return ((__compar_fn_t)compare)(a, b);
}

void qsort(void* first, size_t count, size_t size, __compar_fn_t compare) {
  qsort_r(first, count, size, compareWithoutContext, (void*)compare);
}

void* bsearch(const void* key, const void* first, size_t count, size_t size, __compar_fn_t compare) {
  for (size_t low = 0, high = count; low < high;) {
    size_t middle = low + (high - low) / 2;
    char* element = (char*)first + middle * size;
    int order = compare(key, element);
    if (order == 0) return element;
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return NULL;
}

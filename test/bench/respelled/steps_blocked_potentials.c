// Run-time blocks: the potential of all charges at each point, with the points taken in blocks.
#include "respelled.h"
enum { POINTS = SCALED(3000), CHARGES = SCALED(1000) };

KERNEL kernel(int points, int charges, int block, const float *where, const float *at, const float *charge,
              float *potential) {
#ifdef CLEAN
  for (int i = 0; i < points; i++) {
#else
  for (int start = 0; start < points; start += block)
    for (int i = start; i < start + block && i < points; i++) {
#endif
    float sum = 0;
    for (int j = 0; j < charges; j++) sum += charge[j] / (1 + (where[i] - at[j]) * (where[i] - at[j]));
    potential[i] = sum;
  }
}

int main(void) {
  const int points = SIZE(POINTS), charges = SIZE(CHARGES);
  FLOATS(where, points);
  FLOATS(charge, charges + 1);
  FLOATS(potential, points);
  TIME(40, kernel(points, charges, SIZE(128), where, charge + 1, charge, potential));
  RESULT(potential, points);
  FINISH();
}

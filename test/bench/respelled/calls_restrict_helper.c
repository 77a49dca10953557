// Harmless calls: the distance of each point to each centre, through an inlined helper with restrict pointers.
#include "respelled.h"
enum { POINTS = SCALED(1000), CENTRES = SCALED(200), AXES = 24 };
#define RESTRICT SPELLED(restrict, )

static inline void distance(int axes, int stride, const float *RESTRICT a, const float *RESTRICT b,
                            float *RESTRICT result) {
  float sum = 0;
  for (int k = 0; k < axes; k++) sum += (a[k] - b[k * stride]) * (a[k] - b[k * stride]);
  *result = sum;
}

KERNEL kernel(int points, int centres, int axes, const float *point, const float *centre, float *out) {
  for (int i = 0; i < points; i++)
    for (int j = 0; j < centres; j++) distance(axes, centres, point + i * axes, centre + j, out + i * centres + j);
}

int main(void) {
  const int points = SIZE(POINTS), centres = SIZE(CENTRES), axes = SIZE(AXES);
  FLOATS(point, points * axes);
  FLOATS(centre, axes * centres);
  FLOATS(out, points * centres);
  TIME(50, kernel(points, centres, axes, point, centre, out));
  RESULT(out, points * centres);
  FINISH();
}

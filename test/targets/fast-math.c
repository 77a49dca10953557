// Every sum here is exact, so the result must not depend on how -ffast-math orders it.
// RUN: %same %s -ffast-math | FileCheck %s
// RUN: %same %force %s -ffast-math -march=native -DT=float | FileCheck %s
// CHECK-COUNT-3: loop nest optimised
#include "kernels.h"

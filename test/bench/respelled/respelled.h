// Frame of the respelled kernels. Each has one spelling of real programs, and
// with -DCLEAN the simplest form of the same computation.
#include "../classic/classic.h"

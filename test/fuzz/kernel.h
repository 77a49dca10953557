// A file of kernels is compiled twice: with -DREFERENCE at -O0, where it also
// reports each element that it touches, and with the plugin.
#include <stddef.h>
double sqrt(double), fabs(double);
void *memset(void *, int, size_t);

enum { ARRAYS = 4 };

struct Kernel {
  long seed;
  double (*run)(int n, int m, int s, void **arrays);
  int floating, may_overlap, may_have_narrow_rows;
  size_t element_size[ARRAYS];
  void *globals[ARRAYS];
};

void *touch(const void *start, size_t bytes);
void add_kernel(int is_reference, const struct Kernel *kernel);

#ifdef REFERENCE
#define NAME(name) reference_##name
#define X(place) (*(__typeof__(place) *)touch(&(place), sizeof(place)))
#define FILL(place, byte, count) memset(touch(&place, (count) * sizeof place), byte, (count) * sizeof place)
#else
#define REFERENCE 0
#define NAME(name) name
#define X(place) (place)
#define FILL(place, byte, count) memset(&place, byte, (count) * sizeof place)
#endif

#define KERNEL(seed, ...)                                                      \
  __attribute__((constructor)) static void add##seed(void) {                   \
    static const struct Kernel kernel = {seed, __VA_ARGS__};                   \
    add_kernel(REFERENCE, &kernel);                                            \
  }

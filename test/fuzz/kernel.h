// A file of kernels is compiled twice: with the plugin, and with -DREFERENCE at
// -O0, where it reports each element that it touches and traps on undefined
// arithmetic.
#include <setjmp.h>
#include <stddef.h>

#ifdef __cplusplus
#include <math.h>
#define restrict __restrict
extern "C" {
#else
double sqrt(double), fabs(double), exp(double), exp2(double), log(double), log1p(double), sin(double),
    cos(double), acos(double), tanh(double), cosh(double), erf(double), pow(double, double),
    fmod(double, double), atan2(double, double), hypot(double, double);
float sqrtf(float), expf(float), exp2f(float), logf(float), log1pf(float), sinf(float), cosf(float),
    acosf(float), tanhf(float), coshf(float), erff(float), powf(float, float), fmodf(float, float),
    atan2f(float, float), hypotf(float, float);
__attribute__((noreturn)) void abort(void);
#endif

enum { ARRAYS = 4 };
enum Kind { FLOATING, SIGNED, UNSIGNED, RECORD };

struct Element {
  enum Kind kind;
  long size;
};

struct Kernel {
  long seed;
  void (*run)(int n, int m, int p, int q, int r, int v, void **arrays);
  const int (*cases)[6];
  int case_count, may_overlap;
  struct Element elements[ARRAYS];
};

void add_kernel(int is_reference, const struct Kernel *kernel);
void *touch(const void *start, size_t bytes);
// Makes a value part of the outcome.
void observe(long double value);
// Leaves the kernel, as a failed check does.
__attribute__((noreturn)) void stop(long code);
// The same, but memory is not compared: LLVM moves stores past a trap.
__attribute__((noreturn)) void trapped(void);
extern jmp_buf on_stop;
// Drops a case whose behaviour is undefined.
__attribute__((noreturn)) void discard(void);
// Counts an iteration, and drops a case that has too many.
void tick(void);
// Tables that lie against a guard page. `variant` 0 gives the regular ones.
void *row_table(void *array, long rows, long length, long element_size, int variant);
int *index_table(long count, long range, int variant);
#ifdef __cplusplus
}
#endif

#ifdef REFERENCE
#define NAME(name) reference_##name
#define TOUCH(start, bytes) touch(start, bytes)
#define X(...) (*(__typeof__(__VA_ARGS__) *)touch(&(__VA_ARGS__), sizeof(__VA_ARGS__)))
#define ASSUME(fact) ((fact) ? (void)0 : discard())
#define UNREACHABLE() discard()
#define TRAP() trapped()
#define NEAR(index) ((unsigned long)(index) + 60000 > 120000 ? discard() : (void)0, index)
#define TICK(test) (tick(), test)
#define SMALL(size) ((unsigned)(size) > 40 ? discard() : (void)0, size)
#else
#define REFERENCE 0
#define NAME(name) name
#define TOUCH(start, bytes) (start)
#define X(...) (__VA_ARGS__)
#define ASSUME(fact) __builtin_assume(fact)
#define UNREACHABLE() __builtin_unreachable()
#define TRAP() __builtin_trap()
#define NEAR(index) (index)
#define TICK(test) (test)
#define SMALL(size) (size)
#endif

#define FILL(place, byte, count)                                               \
  __builtin_memset(TOUCH(&place, (count) * sizeof place), byte, (count) * sizeof place)
#define MOVE(to, from, bytes) __builtin_memmove(TOUCH(to, bytes), TOUCH(from, bytes), bytes)

#ifdef __cplusplus
#define TESTED extern "C" __attribute__((noinline))
#define ATTEMPT(call) if (!_setjmp(on_stop)) try { call; } catch (...) { observe(-1); }
#else
#define TESTED __attribute__((noinline))
#define ATTEMPT(call) if (!_setjmp(on_stop)) call
#endif
#define CALLER __attribute__((optnone, noinline)) static void

#define KERNEL(seed, ...)                                                      \
  __attribute__((constructor, optnone, noinline)) static void add##seed(void) {\
    static const struct Kernel kernel = {seed, __VA_ARGS__};                   \
    add_kernel(REFERENCE, &kernel);                                            \
  }

static inline int least(int a, int b) { return a < b ? a : b; }
static inline int most(int a, int b) { return a > b ? a : b; }

// Subscripts at a border.
static inline int clamped(int i, int size) { return i < 0 ? 0 : i >= size ? size - 1 : i; }
static inline int limited(int i, int size) { return least(most(i, 0), size - 1); }
static inline int mirrored(int i, int size) { return i < 0 ? -i : i >= size ? 2 * size - 2 - i : i; }
static inline int reflected(int i, int size) { return i < 0 ? -i - 1 : i >= size ? 2 * size - 1 - i : i; }
static inline int wrapped(int i, int size) { return i < 0 ? i + size : i >= size ? i - size : i; }
static inline int periodic(int i, int size) { return (i % size + size) % size; }
static inline int cyclic(int i, int size) { return (i + size) % size; }

// Subscripts that are checked.
static inline int or_abort(int i, int size) { if (i < 0 || i >= size) abort(); return i; }
static inline int or_trap(int i, int size) { if ((unsigned)i >= (unsigned)size) TRAP(); return i; }
static inline long or_stop(long i, long size) { if (!(i >= 0 && i < size)) stop(i); return i; }

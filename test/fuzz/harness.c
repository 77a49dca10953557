// Runs each kernel beside its reference, and prints the seed and the case of
// those that differ in memory, in errno, in what they observe or in how they
// end. The lowest, then the highest, byte that the reference touched lies next
// to a guard page, so a stray access faults.
#include "kernel.h"
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { BYTES = 2 << 20, POOL = 1 << 16, TABLES = 8, TABLE_BYTES = 1 << 16 };
enum { MAX_KERNELS = 1000, MAX_TOUCHES = 5000000 };
enum Verdict { AGREES, DIFFERS, FAULTS, UNDEFINED, BAD_REFERENCE };

static const struct Kernel *kernels[2][MAX_KERNELS], *current;
static int counts[2];
static char *expected[ARRAYS], *guarded[ARRAYS], *tables[TABLES];
static long lowest[ARRAYS], highest[ARRAYS], touches;
static int in_reference, at_end, tables_used, reference_trapped;
static unsigned long outcome;
static jmp_buf on_verdict;
jmp_buf on_stop;

void add_kernel(int is_reference, const struct Kernel *kernel) {
  kernels[is_reference][counts[is_reference]++] = kernel;
}

// Random elements. Wide signed ones are small, so that few sums overflow.
static const char *pool_for(struct Element element) {
  static char *pools[RECORD + 1][9];
  long size = element.kind == RECORD ? 1 : element.size;
  char **pool = &pools[element.kind][size];
  if (*pool) return *pool;
  *pool = malloc(POOL);
  unsigned long state = 1;
  for (long at = 0; at < POOL; at += size) {
    state = state * 6364136223846793005ul + 1442695040888963407ul;
    long bits = state >> 62 ? state >> 61 : state >> 20;
    if (element.kind == SIGNED && (size > 2 || state >> 62)) bits = (long)(state >> 40) % 13 - 5;
    double wide = (state >> 54) / 330.0 - 0.5;
    float narrow = wide;
    memcpy(*pool + at, element.kind != FLOATING ? (void *)&bits : size == 8 ? (void *)&wide : &narrow, size);
  }
  return *pool;
}

// Gives the bytes of an array from `first` to `end` their initial values.
static void initialise(char *start, int array, long first, long end) {
  const char *pool = pool_for(current->elements[array]);
  while (first < end) {
    long from = (first + 8 * (current->seed + 1999 * array)) % POOL;
    long bytes = end - first < POOL - from ? end - first : POOL - from;
    memcpy(start + first, pool + from, bytes);
    first += bytes;
  }
}

void *touch(const void *start, size_t bytes) {
  if (++touches > MAX_TOUCHES) discard();
  for (int a = 0; a < ARRAYS && bytes; a++) {
    long first = (size_t)start - (size_t)expected[a], end = first + bytes;
    if (first < 0 || first >= BYTES) continue;
    if (lowest[a] == highest[a]) lowest[a] = highest[a] = first;
    if (first < lowest[a]) initialise(expected[a], a, first, lowest[a]), lowest[a] = first;
    if (end > highest[a]) initialise(expected[a], a, highest[a], end), highest[a] = end;
    break;
  }
  return (void *)start;
}

void tick(void) {
  if ((touches += 100) > MAX_TOUCHES) discard();
}

void observe(long double value) {
  // Two halves hold every bit of a 64-bit integer.
  double halves[2] = {value, value - (double)value};
  for (int i = 0; i < 2; i++) {
    unsigned long bits = 1;
    if (halves[i] == halves[i]) memcpy(&bits, &halves[i], sizeof bits);
    outcome = (outcome ^ outcome >> 29) * 1000003 + bits;
  }
}

void stop(long code) {
  observe(code + 0.5);
  _longjmp(on_stop, 1);
}

void trapped(void) {
  reference_trapped = 1;
  stop(0);
}

void discard(void) { _longjmp(on_verdict, UNDEFINED); }

static void on_signal(int signal) {
  if (signal == SIGSEGV || signal == SIGFPE) _longjmp(on_verdict, in_reference ? BAD_REFERENCE : FAULTS);
  if (signal != SIGABRT && in_reference) discard();
  stop(0);
}

static void *table(long bytes) { return tables[tables_used++] + (at_end ? TABLE_BYTES - bytes : 0); }

// The place of one of `count` rows or elements.
static long arranged(long i, long count, int variant) {
  switch (variant % 6) {
  case 1: return count - 1 - i;
  case 2: return (i * 7 + 3) % count;
  case 3: return i == count - 1 ? i / 2 : i;
  case 4: return i / 2;
  default: return i;
  }
}

void *row_table(void *array, long rows, long length, long element_size, int variant) {
  char **row = table(rows * sizeof *row);
  for (long i = 0; i < rows; i++) {
    long start = arranged(i, rows, variant) * length;
    if (variant == 5) start += i * (i + 1) / 2 % 64 + 64 * i; // Apart, at uneven distances.
    if (variant == 6) start = i * (i + 1) / 2 % 4096;         // Ragged: the early rows are short.
    if (variant == 7) start -= i > rows / 2;                  // Two rows share one element.
    row[i] = length ? (char *)array + start * element_size : 0;
  }
  return row;
}

int *index_table(long count, long range, int variant) {
  int *index = table(count * sizeof *index);
  for (long i = 0; i < count; i++) index[i] = range ? arranged(i, count, variant) % range : 0;
  return index;
}

// Any NaN equals any other: LLVM does not fix their payloads.
static int same(struct Element element, const char *a, const char *b, long bytes) {
  if (!memcmp(a, b, bytes)) return 1;
  for (long at = 0; element.kind == FLOATING && at < bytes; at += element.size) {
    int nans = element.size == 8 ? __builtin_isnan(*(double *)(a + at)) && __builtin_isnan(*(double *)(b + at))
                                 : __builtin_isnan(*(float *)(a + at)) && __builtin_isnan(*(float *)(b + at));
    if (!nans && memcmp(a + at, b + at, element.size)) return 0;
  }
  return element.kind == FLOATING;
}

// With `guest`, that array starts a few elements into the array `host`.
static unsigned long run(const struct Kernel *kernel, const int *z, char **starts, int host, int guest) {
  void *arrays[ARRAYS];
  for (int a = 0; a < ARRAYS; a++) arrays[a] = starts[a] + BYTES / 2;
  if (guest) arrays[guest] = (char *)arrays[host] + (z[0] + z[1]) % 5 * kernel->elements[host].size;
  outcome = tables_used = touches = 0;
  errno = EINTR;
  kernel->run(z[0], z[1], z[2], z[3], z[4], z[5], arrays);
  observe(errno);
  return outcome;
}

static enum Verdict compare(const struct Kernel *reference, const int *sizes, int host, int guest) {
  switch (_setjmp(on_verdict)) {
  case FAULTS: return FAULTS;
  case UNDEFINED: return UNDEFINED;
  case BAD_REFERENCE: return BAD_REFERENCE;
  }
  for (int a = 0; a < ARRAYS; a++) lowest[a] = highest[a] = BYTES / 2;
  in_reference = 1, reference_trapped = 0;
  unsigned long wanted = run(reference, sizes, expected, host, guest);
  in_reference = 0;

  for (at_end = 0; at_end < 2; at_end++) {
    char *placed[ARRAYS];
    for (int a = 0; a < ARRAYS; a++) {
      placed[a] = guarded[a] + (at_end ? BYTES - highest[a] : -lowest[a]);
      initialise(placed[a], a, lowest[a], highest[a]);
    }
    if (run(current, sizes, placed, host, guest) != wanted) return DIFFERS;
    for (int a = 0; a < ARRAYS && !reference_trapped; a++)
      if (!same(current->elements[a], placed[a] + lowest[a], expected[a] + lowest[a], highest[a] - lowest[a]))
        return DIFFERS;
  }
  return AGREES;
}

// Prints one line: the seed, the cases compared and dropped, and what went wrong.
static void test(const struct Kernel *reference) {
  static const char *const texts[] = {"", "differs", "faults", "", "invalid"};
  int compared = 0, dropped = 0;
  for (int i = 0; i < 2 * current->case_count; i++) {
    const int *z = current->cases[i / 2];
    int guest = i % 2 ? 1 + i / 2 % 3 : 0, host = guest ? (i / 6 + current->seed) % guest : 0;
    struct Element one = current->elements[host], other = current->elements[guest];
    if (guest && !(current->may_overlap && one.kind == other.kind && one.size == other.size)) continue;
    enum Verdict verdict = compare(reference, z, host, guest);
    compared += verdict == AGREES, dropped += verdict == UNDEFINED;
    if (!*texts[verdict]) continue;
    printf("%ld %d %d %s at n=%d m=%d p=%d q=%d r=%d v=%d", current->seed, compared, dropped, texts[verdict],
           z[0], z[1], z[2], z[3], z[4], z[5]);
    printf(guest ? " with a[%d] inside a[%d]\n" : "\n", guest, host);
    return;
  }
  printf("%ld %d %d\n", current->seed, compared, dropped);
}

static char *between_guards(long bytes) {
  char *start = (char *)mmap(0, 3 * bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + bytes;
  if (mprotect(start, bytes, PROT_READ | PROT_WRITE)) perror("mprotect"), exit(2);
  return start;
}

int main(void) {
  for (int a = 0; a < ARRAYS; a++) expected[a] = between_guards(BYTES), guarded[a] = between_guards(BYTES);
  for (int t = 0; t < TABLES; t++) tables[t] = between_guards(TABLE_BYTES);
  const int signals[] = {SIGSEGV, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
  for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
    sigaction(signals[i], &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_NODEFER}, 0);
  for (int t = 0; t < counts[0]; t++)
    for (int r = 0; r < counts[1]; r++)
      if ((current = kernels[0][t])->seed == kernels[1][r]->seed) test(kernels[1][r]);
}

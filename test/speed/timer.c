// Times functions of two shared objects side by side.
// Usage: timer PLAIN.so CHANGED.so ROUNDS, and on each line of the input
//   NAME TYPE DATA ELEMENTS N M P
// For each it prints the two times of one call, and whether the results agree.
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

enum { Arrays = 5, Inputs = 3 };
static const double SampleSeconds = 2e-4;

typedef void Nest(int, int, int, void *, void *, void *, void *, void *);

struct Case {
  char Name[64], Type[16], Data[16];
  size_t Elements, Bytes;
  int Sizes[3];
  void *Array[Arrays];
};

static double now(void) {
  struct timespec T;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &T);
  return (double)T.tv_sec + 1e-9 * (double)T.tv_nsec;
}

static void *need(void *Pointer, const char *What) {
  if (!Pointer) {
    fprintf(stderr, "timer: cannot get %s\n", What);
    exit(2);
  }
  return Pointer;
}

// TYPE is f or u, and the bytes of an element. Only the first array has zeros.
static void fill(struct Case *C, int Index) {
  uint32_t Seed = 1 + Index, Zeros = 0;
  if (!Index && strcmp(C->Data, "dense"))
    Zeros = strcmp(C->Data, "sparse") ? 100 : 199;
  void *To = C->Array[Index];
  for (size_t At = 0; At < C->Elements; ++At) {
    Seed = Seed * 1664525 + 1013904223;
    unsigned Value = (Seed >> 16) % 200 < Zeros ? 0 : 1 + (Seed >> 10 & 31);
    if (C->Type[0] == 'f' && C->Bytes == 4)
      ((float *)To)[At] = (float)Value / 32;
    else if (C->Type[0] == 'f')
      ((double *)To)[At] = (double)Value / 32;
    else if (C->Bytes == 1)
      ((uint8_t *)To)[At] = Value;
    else if (C->Bytes == 2)
      ((uint16_t *)To)[At] = Value;
    else if (C->Bytes == 4)
      ((uint32_t *)To)[At] = Value;
    else
      ((uint64_t *)To)[At] = Value;
  }
}

static double seconds(Nest *Function, struct Case *C, long Calls) {
  double Start = now();
  for (long Call = 0; Call < Calls; ++Call)
    Function(C->Sizes[0], C->Sizes[1], C->Sizes[2], C->Array[0], C->Array[1],
             C->Array[2], C->Array[3], C->Array[4]);
  return (now() - Start) / (double)Calls;
}

static int agree(Nest *Functions[2], struct Case *C) {
  struct Case Other = *C;
  size_t Size = C->Elements * C->Bytes;
  for (int Index = Inputs; Index < Arrays; ++Index)
    Other.Array[Index] =
        memcpy(need(malloc(Size), "memory"), C->Array[Index], Size);
  seconds(Functions[0], C, 1);
  seconds(Functions[1], &Other, 1);
  int Same = 1;
  for (int Index = Inputs; Index < Arrays; ++Index) {
    Same &= !memcmp(C->Array[Index], Other.Array[Index], Size);
    free(Other.Array[Index]);
  }
  return Same;
}

static void measure(Nest *Functions[2], struct Case *C, int Rounds) {
  for (int Index = 0; Index < Arrays; ++Index) {
    C->Array[Index] = need(malloc(C->Elements * C->Bytes), "memory");
    fill(C, Index);
  }
  int Same = agree(Functions, C);
  long Calls = 1;
  while (seconds(Functions[0], C, Calls) * (double)Calls < SampleSeconds)
    Calls *= 2;
  double Best[2] = {1e9, 1e9};
  for (int Turn = 0; Turn < 2 * Rounds; ++Turn) {
    double Time = seconds(Functions[Turn % 2], C, Calls);
    if (Time < Best[Turn % 2])
      Best[Turn % 2] = Time;
  }
  printf("%g %g %d\n", Best[0], Best[1], Same);
  for (int Index = 0; Index < Arrays; ++Index)
    free(C->Array[Index]);
}

int main(int Count, char **Arguments) {
  if (Count != 4) {
    fputs("usage: timer PLAIN.so CHANGED.so ROUNDS\n", stderr);
    return 2;
  }
#ifdef __SSE__
  // Repeated calls let values decay, and subnormal ones are slow.
  _mm_setcsr(_mm_getcsr() | 0x8040);
#endif
  void *Objects[2];
  for (int Side = 0; Side < 2; ++Side)
    Objects[Side] =
        need(dlopen(Arguments[1 + Side], RTLD_NOW), Arguments[1 + Side]);
  struct Case C;
  while (scanf("%63s %15s %15s %zu %d %d %d", C.Name, C.Type, C.Data,
               &C.Elements, &C.Sizes[0], &C.Sizes[1], &C.Sizes[2]) == 7) {
    Nest *Functions[2];
    for (int Side = 0; Side < 2; ++Side)
      Functions[Side] = (Nest *)need(dlsym(Objects[Side], C.Name), C.Name);
    C.Bytes = (size_t)atoi(C.Type + 1);
    measure(Functions, &C, atoi(Arguments[3]));
  }
  return 0;
}

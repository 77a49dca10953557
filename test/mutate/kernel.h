enum { R = 40 };

typedef void Kernel(int n, int m, double (*A)[R], double (*B)[R], double (*C)[R], double *x);

// The arrays of a KERNEL are apart. Those of a SHARING one may overlap.
#define KERNEL(name)                                                                               \
  void name(int n, int m, double (*restrict A)[R], double (*restrict B)[R],                        \
            double (*restrict C)[R], double *restrict x)
#define SHARING(name) void name(int n, int m, double (*A)[R], double (*B)[R], double (*C)[R], double *x)

struct Mutant {
  const char *name;
  Kernel *mutated, *reference;
  int may_overlap;
};

// Ends with a null name.
extern const struct Mutant mutants[];

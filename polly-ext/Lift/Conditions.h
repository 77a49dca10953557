//===- Conditions.h - A reading's part of the run-time check ----*- C++ -*-===//

#ifndef POLLY_EXT_LIFT_CONDITIONS_H
#define POLLY_EXT_LIFT_CONDITIONS_H

#include "polly-ext/Lift/Bounds.h"
#include "polly-ext/Lift/Rows.h"

namespace pollyforward {

/// Must outlive code generation for the model.
class Conditions {
public:
  Conditions(Model &M, Sets &Isl, Reading &R, const Layout &Arrays,
             CleanNest &Nest, FunctionState &Source,
             const TargetLibraryInfo &TLI)
      : M(M), Isl(Isl), R(R), Arrays(Arrays), Nest(Nest), Source(Source),
        TLI(TLI) {}

  /// Adds them to the model's late conditions, or says why it cannot.
  Outcome add();
  /// After code generation: why the conditions could not be emitted.
  Outcome Failure;

private:
  /// The bytes from First up to End; with Rows, after each row's start.
  struct Area {
    Number First, End;
    std::optional<RowRanges> Rows;
    bool Written = false;
    /// The source's accesses; none for errno.
    SmallVector<Instruction *, 4> Accesses;
    /// Whether they only read what was fixed on entry.
    bool IsFixed = false;
    /// Areas with one base are kept apart, or in order, by the model.
    std::optional<unsigned> Base;
  };

  static unsigned long budget();
  void require(std::string Text,
               std::function<Value *(IRBuilderBase &, Bounds &)> Emit);
  Value *needsHold(IRBuilderBase &Builder, Bounds &Known, bool Checks);

  // Areas.cpp
  Area areaOf(const LaidOutArray &Array, IRBuilderBase &Builder, Bounds &Known,
              Value *&Distinct);
  std::vector<Area> otherAreas(IRBuilderBase &Builder, Bounds &Known);
  bool mayMeet(const Area &A, const Area &B) const;
  Value *areApart(IRBuilderBase &Builder, Bounds &Known);

  // Inspection.cpp
  bool isOnEveryWay(BasicBlock *Fork, ArrayRef<BasicBlock *> Blocks) const;
  Outcome checkRowsAreRead();
  Value *rowsAreApart(IRBuilderBase &Builder, ArrayRef<Area> Areas,
                      Value *Proceed);

  Model &M;
  Sets &Isl;
  Reading &R;
  const Layout &Arrays;
  CleanNest &Nest;
  FunctionState &Source;
  const TargetLibraryInfo &TLI;
};

} // namespace pollyforward

#endif

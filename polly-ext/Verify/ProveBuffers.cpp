//===- ProveBuffers.cpp - Scratch arrays in less storage ------------------===//
//
// A buffer stands for its array if each element is used in one buffer and in
// one iteration of its scope, and if the elements of one such iteration have
// different places inside it. Lanes and threads each have a copy.
//
//===----------------------------------------------------------------------===//

#include "isl-utils/Expressions.h"
#include "polly-ext/Verify/Prover.h"

namespace pollyforward {
namespace {

struct BufferUse {
  const ScratchLayout *Buffer;
  const Trace *Accesses;
};

} // namespace

/// { [Scope, Value] }
static Pieces graphOf(Prover &P, const isl::ast_expr &Expr,
                      ArrayRef<TreeNode *> Scope) {
  isl::ast_expr Value = Expr;
  if (Expr.is_null())
    Value = isl::ast_expr::from_val(isl::val::zero(P.M.S.getIslCtx()));
  return P.piecesOf(
      isl::map::from_pw_aff(toFunction(Value, iteratorsOf(Scope), P.M.Params))
          .wrap());
}

static void proveInside(Prover &P, const ScratchLayout &Buffer,
                        ArrayRef<BufferUse> Uses) {
  unsigned Depth = Buffer.Scope.size();
  int64_t Elements = 1;
  for (const ScratchLayout::Axis &Axis : Buffer.Axes) {
    std::optional<Affine> Fixed = linearize(Axis.Extent, {}, P.M.Params);
    if (!Fixed || !Fixed->isConstant() || Fixed->Constant < 0 ||
        MulOverflow(Elements, Fixed->Constant, Elements))
      Elements = INT64_MAX;
    for (const Polyhedron &Extent : graphOf(P, Axis.Extent, {}))
      for (const Polyhedron &Origin : graphOf(P, Axis.Origin, Buffer.Scope))
        for (const BufferUse &Use : Uses)
          for (const Polyhedron &Case : Use.Accesses->Cases) {
            const Runs &X = Use.Accesses->Layout;
            Polyhedron All = Case * Origin * Extent;
            All.equate(0, Case.dims(), Depth);
            Affine Place = X.subscript(Axis.Subscript) -
                           Affine::variable(Case.dims() + Depth);
            Affine Size = Affine::variable(All.dims() - 1);
            auto Explain = [&](const Point &At) {
              return formatv("{0} at place {1} of an axis of length {2}",
                             P.describe(X, At), At.evaluate(Place),
                             At.evaluate(Size))
                  .str();
            };
            P.forbid(All.whereLess(Place, {}), &Buffer, Explain);
            P.forbid(All.requireNonNegative(Place - Size), &Buffer, Explain);
          }
  }
  if (Buffer.fitsStack()
          ? Elements > *Buffer.Elements
          : any_of(Buffer.Scope, std::mem_fn(&TreeNode::Parallel)))
    P.refute(&Buffer, "a buffer does not fit its place on the stack");
}

/// \p Write and \p Other are uses of one array.
static void proveOwnPlace(Prover &P, const BufferUse &Write,
                          const BufferUse &Other) {
  const ScratchLayout &Buffer = *Write.Buffer;
  unsigned Depth = Buffer.Scope.size();
  auto Forbid = [&](const Polyhedron &Bad, const Runs &X, const Runs &Y,
                    const char *Fault) {
    P.forbid(Bad, &Buffer, [&](const Point &At) {
      return P.describe(X, At) + " and " + P.describe(Y, At) + Fault;
    });
  };
  auto ForbidUnequal = [&](const Polyhedron &Pairs, const Affine &Difference,
                           const Runs &X, const Runs &Y, const char *Fault) {
    Forbid(Pairs.whereLess(Difference, {}), X, Y, Fault);
    Forbid(Pairs.whereLess({}, Difference), X, Y, Fault);
  };
  P.forEachMeeting(*Write.Accesses, *Other.Accesses, 0,
                   [&](Polyhedron &Pairs, const Runs &X, const Runs &Y) {
                     if (Other.Buffer != &Buffer)
                       return Forbid(Pairs, X, Y, ", in different buffers");
                     for (unsigned Level = 0; Level < Depth; ++Level)
                       ForbidUnequal(Pairs, X.place(Level) - Y.place(Level), X,
                                     Y,
                                     ", but its buffer is reused in between");
                   });
  if (Other.Buffer != &Buffer)
    return;
  P.forEachPair(*Write.Accesses, *Other.Accesses,
                [&](Polyhedron &Pairs, const Runs &X, const Runs &Y) {
                  Pairs.equate(X.First, Y.First, Depth);
                  for (const ScratchLayout::Axis &Axis : Buffer.Axes)
                    Pairs.equate(X.element() + Axis.Subscript,
                                 Y.element() + Axis.Subscript);
                  for (unsigned Dim = 0; Dim < X.rank(); ++Dim)
                    ForbidUnequal(Pairs, X.subscript(Dim) - Y.subscript(Dim), X,
                                  Y, ", which share a place in their buffer");
                });
}

static void proveArray(Prover &P, const LoopTree &Tree,
                       const ScopArrayInfo *Array) {
  SmallVector<BufferUse> Uses;
  for (const TreeNode *Statement : Tree.Root->Statements)
    for (unsigned Access : distinctAccesses(*Statement->Place.Facts)) {
      if (Statement->Place.Facts->Accesses[Access].Array != Array)
        continue;
      auto Buffer = find_if(Tree.Layouts, [&](const ScratchLayout &Each) {
        return Each.Array == Array && is_contained(Each.Users, Statement);
      });
      if (Buffer == Tree.Layouts.end())
        return P.refute(*Statement, Access, nullptr, ", which has no buffer");
      if (!equal(Buffer->Scope,
                 ArrayRef(Statement->Loops).take_front(Buffer->Scope.size())) ||
          (!Tree.Regular && !Buffer->Scope.empty()))
        return P.refute(*Statement, Access, &*Buffer,
                        " outside the scope of its buffer");
      Uses.push_back({&*Buffer, &P.trace(*Statement, Access)});
    }
  for (const ScratchLayout &Buffer : Tree.Layouts)
    if (Buffer.Array == Array)
      proveInside(P, Buffer, filter_to_vector(Uses, [&](const BufferUse &Use) {
                    return Use.Buffer == &Buffer;
                  }));
  for (const BufferUse &Write : Uses)
    for (const BufferUse &Other : Uses)
      if (Write.Accesses->Layout.Access->MA->isWrite() &&
          (Other.Accesses->Layout.Access->MA->isRead() || &Write <= &Other))
        proveOwnPlace(P, Write, Other);
}

void proveBuffers(Prover &P, const LoopTree &Tree) {
  for (const ScopArrayInfo *Array : Tree.M.Scratch)
    proveArray(P, Tree, Array);
}

} // namespace pollyforward

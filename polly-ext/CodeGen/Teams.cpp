//===- Teams.cpp - Emitting a loop that threads share ---------------------===//
//
// The loop is emitted twice: for a worker, and for sizes at which threads do
// not pay. Polly outlines a loop over the shares.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/CodeGen/Guard.h"
#include "polly-ext/CodeGen/LoopEmitter.h"
#include "polly-ext/Model/Library.h"
#include "polly-ext/Plan/Team.h"

namespace pollyforward {

/// No sum or product of counters and shares below these overflows.
constexpr int64_t Far = int64_t{1} << 40, Unlimited = int64_t{1} << 62;

/// for (Share = 0; Share < Shares; ++Share)
static isl::ast_node loopOver(const isl::id &Share, const isl::id &Shares) {
  isl::map Each(Share.ctx(), "[n] -> { Share[s] -> [s] : 0 <= s < n }");
  Each = isl::manage(
      isl_map_set_dim_id(Each.release(), isl_dim_param, 0, Shares.copy()));
  return isl::manage(
             isl_ast_build_set_iterators(isl::ast_build(Share.ctx()).release(),
                                         isl_id_list_from_id(Share.copy())))
      .node_from_schedule_map(Each);
}

Value *LoopEmitter::hasWorkFor(const Team &Threads) {
  Value *Least = Builder.getInt64(divideCeil(Threads.Least, Threads.Fixed));
  Value *Work = min(Builder.getInt64(1), Least);
  for (const TripCount *Count : Threads.Counts)
    Work = min(Builder.CreateMul(Work, G.likelyTrips(Count)), Least);
  return Builder.CreateICmpEQ(Work, Least);
}

void LoopEmitter::usePrivateArrays(const TreeNode &Top, const Position &At) {
  for (const ScratchLayout &Copy : Top.Threads->Private) {
    G.bind(At, Lane(At.Loops.size()));
    Value *End = plus(G.evaluate(Top.Upper), Top.Exclusive ? -1 : 0);
    Value *HasLast =
        Builder.CreateAnd(Builder.CreateICmpSLE(G.Worker.First, End),
                          Builder.CreateICmpSLE(End, G.Worker.Last));
    Generator::Shared &Base = G.Arrays[Copy.Array].Base;
    Base = G.publish(Builder.CreateSelect(HasLast, G.fetch(Base),
                                          G.ownCopy(G.Storage[&Copy])));
  }
}

void LoopEmitter::emitTeam(const PlanNode &Node, const Position &At) {
  const TreeNode &Top = *Node.Source;
  const Team &Threads = *Top.Threads;
  auto Number = [&](int64_t N) { return Builder.getInt64(N); };
  auto Cover = [&](Value *Whole, Value *Part) {
    return plus(Builder.CreateUDiv(plus(Whole, -1), Part), 1);
  };
  G.bind(At, Lane(At.Loops.size()));
  Value *Most = emitMostThreads(Builder), *Shares = Most;
  Value *First = Number(0), *Length = Number(1);
  if (!Threads.Divided.empty()) {
    auto Near = [&](const isl::ast_expr &Bound) {
      return max(min(Builder.CreateFreeze(G.evaluate(Bound)), Number(Far)),
                 Number(-Far));
    };
    First = Near(Threads.First);
    Value *All = max(plus(Builder.CreateNSWSub(Near(Threads.Last), First), 1),
                     Number(1));
    // The heap has as many copies as there are threads.
    int64_t Parts = needsCopies(G.Tree, Top) ? 1 : Threads.Parts;
    Shares = max(min(Builder.CreateMul(Most, Number(Parts)),
                     Builder.CreateUDiv(All, Number(Threads.Shortest))),
                 Number(1));
    Length = Builder.CreateMul(Cover(Cover(All, Shares), Number(Threads.Unit)),
                               Number(Threads.Unit));
  }
  auto OnThreads = [&] {
    auto Known = G.IDToValue;
    Generator::Shared Start = G.publish(First), Each = G.publish(Length);
    // Never a constant, so that it has a name.
    Generator::Shared Count = G.publish(Builder.Insert(new FreezeInst(Shares)));
    isl::id Share = isl::id::alloc(G.S.getIslCtx(), "share", &G);
    G.outline(Top, loopOver(Share, Count.Name), At,
              [&](const Position &Inside) {
                Value *Own = G.Worker.Share = G.IDToValue[Share.get()];
                G.Worker.Shares = G.fetch(Count);
                Value *From = Builder.CreateNSWAdd(
                    G.fetch(Start), Builder.CreateNSWMul(Own, G.fetch(Each)));
                G.Worker.First = Builder.CreateSelect(Builder.CreateIsNull(Own),
                                                      Number(-Unlimited), From);
                G.Worker.Last = Builder.CreateSelect(
                    Builder.CreateICmpEQ(plus(Own, 1), G.Worker.Shares),
                    Number(Unlimited),
                    plus(Builder.CreateNSWAdd(From, G.fetch(Each)), -1));
                auto Shared = G.Arrays;
                usePrivateArrays(Top, Inside);
                emit(Node.Children.front(), Inside);
                G.Arrays = std::move(Shared);
              });
    G.IDToValue = Known;
  };
  G.emitBranch(
      Builder.CreateAnd(Builder.CreateICmpSGT(min(Most, Shares), Number(1)),
                        hasWorkFor(Threads)),
      OnThreads, [&] { emit(Node.Children.front(), At); });
}

} // namespace pollyforward

//===- PrivateArrays.cpp - Work arrays that each thread can own -----------===//

#include "polly-ext/Transform/PrivateArrays.h"

namespace pollyforward {

bool isWorkArray(const TreeNode &Top, const ScopArrayInfo *Array, Model &M) {
  if (!canHaveCopies(Array, M))
    return false;
  // { Stmt[] -> [Iteration[] -> Element[]] }, with the iterations of Top
  isl::union_map Reads = isl::union_map::empty(M.S.getIslCtx());
  isl::union_map Writes = Reads, Sure = Reads;
  unsigned Depth = Top.depth() + 1;
  for (const TreeNode *Statement : Top.Statements)
    for (auto [Index, Access] : enumerate(Statement->Place.Facts->Accesses)) {
      if (Access.Array != Array)
        continue;
      isl::map Elements = Statement->Place.elements(Index);
      if (!Access.Subscripts ||
          !provedEmpty(whereNonNegative(
              Elements.range(), Affine::constant(-1) - Affine::variable(0))))
        return false;
      isl::map Touched =
          Elements.domain()
              .identity()
              .project_out(isl::dim::out, Depth, Statement->depth() - Depth)
              .range_product(Elements)
              .apply_domain(Statement->Place.Instances);
      isl::union_map &Kind = Access.MA->isRead() ? Reads : Writes;
      Kind = Kind.unite(Touched);
      if (Access.MA->isMustWrite() && !Access.Conditional)
        Sure = Sure.unite(Touched);
    }
  if (!Reads.is_empty().is_false() ||
      !provedEmpty(isl::union_access_info(Reads)
                       .set_must_source(Sure)
                       .set_schedule(M.S.getScheduleTree())
                       .compute_flow()
                       .must_no_source()))
    return false;
  // { Scope[] -> Element[] }
  auto InRun = [&](const isl::map &ByIteration) {
    return ByIteration.project_out(isl::dim::in, Top.depth(), 1);
  };
  isl::map Last =
      isl::set(Sure.range()).unwrap().intersect_domain(lastIterationOf(Top, M));
  return provedSubset(InRun(isl::set(Writes.range()).unwrap()).wrap(),
                      InRun(Last).wrap());
}

} // namespace pollyforward

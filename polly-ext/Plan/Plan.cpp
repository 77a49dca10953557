//===- Plan.cpp - All of the code to be emitted, as data ------------------===//

#include "polly-ext/Plan/Plan.h"
#include "polly-ext/Model/Environment.h"

namespace pollyforward {

std::vector<ArrayPair> arraysKeptApart(const Model &M) {
  auto ArrayOf = [](const Scop::MinMaxAccessTy &Range) {
    return ScopArrayInfo::getFromId(Range.first.get_tuple_id(isl::dim::set));
  };
  std::vector<ArrayPair> Pairs;
  Pairs.reserve(M.Env->Apart.size());
  for (const auto &[A, B] : M.Env->Apart)
    Pairs.emplace_back(ArrayOf(A), ArrayOf(B));
  return Pairs;
}

SmallVector<isl::id> iteratorsOf(ArrayRef<TreeNode *> Loops) {
  return to_vector_of<isl::id>(
      map_range(Loops, [](const TreeNode *Loop) { return Loop->Iterator; }));
}

} // namespace pollyforward

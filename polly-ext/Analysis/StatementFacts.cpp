//===- StatementFacts.cpp - A statement as the cost model sees it ---------===//

#include "polly-ext/Analysis/StatementFacts.h"
#include "polly-ext/Analysis/ProgramOrder.h"
#include "polly-ext/Analysis/TripCounts.h"
#include "polly-ext/Model/Environment.h"
#include "polly/Simplify.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/ProfDataUtils.h"

namespace pollyforward {

std::vector<Instruction *> instructionsOf(ScopStmt &Stmt) {
  std::vector<Instruction *> Result = Stmt.getInstructions();
  if (!Stmt.isRegionStmt())
    return Result;
  Scop &S = *Stmt.getParent();
  SmallVector<BasicBlock *> Blocks = blocksInOrder(*Stmt.getRegion());
  for (BasicBlock *BB : drop_begin(Blocks))
    for (Instruction &Inst : *BB)
      if (!canSynthesize(&Inst, S, S.getSE(), Stmt.getSurroundingLoop()))
        Result.push_back(&Inst);
  return Result;
}

using Blocks = SmallPtrSet<const BasicBlock *, 4>;

/// The blocks of a statement with branches that its cheapest way leaves out.
static Blocks findAvoidable(ArrayRef<Instruction *> Code,
                            StatementFacts &Facts) {
  if (!Facts.Stmt->isRegionStmt())
    return {};
  struct Way {
    unsigned Cost = 0;
    unsigned Successor = 0;
  };
  DenseMap<const BasicBlock *, Way> Ways;
  for (Instruction *Inst : Code)
    Ways[Inst->getParent()].Cost +=
        issueCost(*Inst) + Inst->mayReadOrWriteMemory();
  Region &Inside = *Facts.Stmt->getRegion();
  SmallVector<BasicBlock *> Order = blocksInOrder(Inside);
  auto CostFrom = [&](BasicBlock *BB) {
    return Inside.contains(BB) ? Ways.lookup(BB).Cost : 0;
  };
  for (BasicBlock *BB : reverse(Order)) {
    auto Costs = map_to_vector(successors(BB), CostFrom);
    if (Costs.empty())
      continue;
    Ways[BB].Successor = min_element(Costs) - Costs.begin();
    Ways[BB].Cost += *min_element(Costs);
  }
  Blocks Avoidable(Order.begin(), Order.end());
  double Cheap = 1;
  bool Weighed = true;
  for (BasicBlock *BB = Inside.getEntry();
       Avoidable.erase(BB) && !succ_empty(BB);) {
    Instruction *Fork = BB->getTerminator();
    unsigned Taken = Ways[BB].Successor;
    if (SmallVector<uint32_t> Weights; extractBranchWeights(*Fork, Weights))
      Cheap *= Weights[Taken] / std::max(accumulate(Weights, 0.0), 1.0);
    else
      Weighed &= Fork->getNumSuccessors() == 1;
    BB = Fork->getSuccessor(Taken);
  }
  if (Weighed)
    Facts.CostlyShare = 1 - Cheap;
  return Avoidable;
}

static AccessFacts describe(MemoryAccess *MA, const isl::set &Domain,
                            const isl::space &Params) {
  isl::map Relation = MA->getLatestAccessRelation();
  AccessFacts Facts{MA,
                    MA->getLatestScopArrayInfo(),
                    Relation.align_params(Params).intersect_domain(Domain),
                    std::nullopt,
                    nullptr,
                    MA->hasNewAccessRelation() && MA->isLatestPartialAccess()};
  Instruction *Inst = MA->getAccessInstruction();
  if (MA->getStatement()->isCopyStmt())
    return Facts;
  if (MA->isOriginalScalarKind()) {
    Facts.Ty = MA->getAccessValue()->getType();
  } else {
    Facts.Ty =
        isa<LoadInst, StoreInst>(Inst) ? getLoadStoreType(Inst) : nullptr;
    Facts.Conditional |=
        MA->getStatement()->isRegionStmt() &&
        Inst->getParent() != MA->getStatement()->getEntryBlock() &&
        MA->getStatement()->contains(Inst);
  }
  if (MA->isLatestScalarKind())
    Facts.Subscripts.emplace();
  else if (Facts.Ty && MA->isAffine())
    Facts.Subscripts = linearize(Relation, Params);
  return Facts;
}

static bool isReassociable(const Instruction &Inst) {
  if (isa<FPMathOperator>(Inst))
    return Inst.hasAllowReassoc();
  return Inst.isAssociative() || Inst.getOpcode() == Instruction::Sub;
}

static SmallVector<Value *, 2> storedValues(const MemoryAccess &Write) {
  if (Write.isOriginalAnyPHIKind())
    return to_vector<2>(make_second_range(Write.getIncoming()));
  return {Write.getAccessValue()};
}

/// With \p Avoided, the paths of the cheapest way through the branches.
static SmallVector<DataPath, 2> pathsFrom(unsigned Read,
                                          ArrayRef<Instruction *> Code,
                                          const Blocks *Avoided,
                                          const StatementFacts &Facts) {
  struct Chain {
    unsigned Latency = 0, Opcode = 0;
    bool Reassociable = true;
  };
  DenseMap<Value *, Chain> Chains;
  Chains[Facts.Accesses[Read].MA->getAccessValue()] = {};
  auto Longest = [&](auto &&Values) {
    std::optional<Chain> Best;
    for (Value *V : Values)
      if (auto Found = Chains.find(V); Found != Chains.end())
        if (!Best || Found->second.Latency > Best->Latency)
          Best = Found->second;
    return Best;
  };
  for (Instruction *Inst : Code) {
    std::optional<Chain> Input = Longest(Inst->operand_values());
    if (!Input || Chains.contains(Inst) ||
        (Avoided && Avoided->contains(Inst->getParent())))
      continue;
    bool Predicted =
        Avoided && Facts.Rates.BranchesForMinMax && isa<MinMaxIntrinsic>(Inst);
    Chains[Inst] = {Input->Latency +
                        (Predicted ? 0 : Facts.Rates.latencyOf(*Inst)),
                    Inst->getOpcode(),
                    Input->Reassociable && isReassociable(*Inst) &&
                        (!Input->Opcode || Input->Opcode == Inst->getOpcode())};
  }
  SmallVector<DataPath, 2> Paths;
  for (auto [Write, Access] : enumerate(Facts.Accesses))
    if (Access.Ty && Access.MA->isWrite())
      if (std::optional<Chain> End = Longest(storedValues(*Access.MA)))
        Paths.push_back({Read, static_cast<unsigned>(Write), End->Latency,
                         End->Reassociable && End->Opcode, std::nullopt});
  return Paths;
}

static void findPathsFrom(unsigned Read, ArrayRef<Instruction *> Code,
                          const Blocks &Avoidable, StatementFacts &Facts) {
  SmallVector<DataPath, 2> All = pathsFrom(Read, Code, nullptr, Facts);
  for (const DataPath &Cheap : pathsFrom(Read, Code, &Avoidable, Facts))
    for (DataPath &Path : All)
      if (Path.Write == Cheap.Write && !Facts.Accesses[Read].Avoidable &&
          !Facts.Accesses[Path.Write].Avoidable)
        Path.CheapLatency = Cheap.Latency;
  append_range(Facts.Paths, All);
}

/// Lanes that agree on some reads share the work on them, and work on reads
/// that a loop does not change leaves the loop.
static void groupArithmetic(ArrayRef<Instruction *> Code,
                            const Blocks &Avoidable, StatementFacts &Facts) {
  constexpr unsigned MaxReads = 4;
  using Inputs = decltype(Work::Reads);
  DenseMap<Value *, Inputs> Known;
  for (auto [Index, Access] : enumerate(Facts.Accesses))
    if (Access.Ty && Access.MA->isRead())
      Known[Access.MA->getAccessValue()] = {{static_cast<unsigned>(Index)}};
  Scop &S = *Facts.Stmt->getParent();
  for (Instruction *Inst : Code) {
    if (Known.contains(Inst))
      continue;
    Inputs Reads(std::in_place);
    for (Value *Operand : Inst->operand_values()) {
      auto *Def = dyn_cast<Instruction>(Operand);
      if (!Reads || !Def || !S.contains(Def))
        continue;
      Inputs Theirs = Known.lookup(Def);
      if (Theirs)
        append_range(*Reads, *Theirs);
      sort(*Reads);
      Reads->erase(unique(*Reads), Reads->end());
      if (!Theirs || Reads->size() > MaxReads)
        Reads.reset();
    }
    Known[Inst] = Reads;
    bool Avoided = Avoidable.contains(Inst->getParent());
    auto *Group = find_if(Facts.Arithmetic, [&](const Work &Each) {
      return Each.Reads == Reads && Each.Avoidable == Avoided;
    });
    if (Group == Facts.Arithmetic.end())
      Group = &Facts.Arithmetic.emplace_back(Work{Reads});
    Group->Avoidable = Avoided;
    Group->Gathers += isGather(*Inst);
    // The divider works beside the other units.
    bool Divides = usesDivider(*Inst);
    Group->IssueSlots += Divides ? 1 : issueCost(*Inst);
    Group->DividerCycles += Divides ? Facts.Rates.DividerCycles : 0;
  }
}

StatementFacts::StatementFacts(ScopStmt &Statement, const isl::space &Params)
    : Stmt(&Statement), Domain(Statement.getDomain().align_params(Params)),
      Rates(Core::of(Statement.getParent()->getFunction())) {
  for (TripCount &Count : findTripCounts(Statement, Domain, Density)) {
    Trips.push_back(Count.usual());
    Instances *= static_cast<double>(Trips.back());
    Counts.push_back(std::make_shared<TripCount>(std::move(Count)));
  }
  const DataLayout &DL = Stmt->getParent()->getFunction().getDataLayout();
  for (MemoryAccess *MA : getAccessesInOrder(Statement)) {
    Type *Ty = Accesses.emplace_back(describe(MA, Domain, Params)).Ty;
    Vectorizable &= Ty && VectorType::isValidElementType(Ty);
    if (Ty)
      WidestBytes = std::max<unsigned>(WidestBytes, DL.getTypeAllocSize(Ty));
  }
  std::vector<Instruction *> Code = instructionsOf(Statement);
  Instructions = Code.size();
  for (Instruction *Inst : Code) {
    if (auto *Call = dyn_cast<CallInst>(Inst))
      Vectorizable &= isTriviallyVectorizable(Call->getIntrinsicID()) ||
                      Call->hasMetadata(FixedCallMark);
    Vectorizable &= !Inst->isIntDivRem() || isa<Constant>(Inst->getOperand(1));
  }
  Blocks Avoidable = findAvoidable(Code, *this);
  for (AccessFacts &Access : Accesses)
    Access.Avoidable =
        Access.Conditional && Access.MA->isOriginalArrayKind() &&
        Access.MA->getAccessInstruction() &&
        Avoidable.contains(Access.MA->getAccessInstruction()->getParent());
  groupArithmetic(Code, Avoidable, *this);
  for (auto [Read, Access] : enumerate(Accesses))
    if (Access.Ty && Access.MA->isRead())
      findPathsFrom(Read, Code, Avoidable, *this);
}

} // namespace pollyforward

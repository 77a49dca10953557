//===- BreakEven.cpp - The sizes from which a plan pays -------------------===//
//
// A plan is refused, or gets the tests that keep it from the sizes at which it
// would lose. Either way of a test leads to correct code.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Cost/BreakEven.h"
#include "polly-ext/Analysis/FreeSums.h"
#include "polly-ext/Analysis/TripCounts.h"
#include "polly-ext/Cost/Contest.h"
#include "polly-ext/Cost/RoundRows.h"
#include "polly-ext/Cost/TreePrice.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Vectors/Blocks.h"

namespace pollyforward {

static cl::opt<bool> BreakEven(
    "polly-forward-break-even", cl::init(true),
    cl::desc("Run the original code at sizes where it is estimated to win"));
static cl::opt<bool>
    PrintPrices("polly-forward-print-prices",
                cl::desc("Print each plan's estimated gains and least sizes"));

/// The gain asked for where the estimate is least sure: of register blocks, and
/// over a loop that LLVM vectorises, without and with blocks.
constexpr double SureMargin = 1.25, VectorMargin = 1.4, VectorBlockMargin = 1.8;
/// The same for an unrolled body, without and with blocks, and where the prices
/// see least: the strides of a store are not known, or LLVM may pack dozens of
/// narrow copies.
constexpr double UnrolledMargin = 4, UnrolledBlockMargin = 3, BlindMargin = 8;
/// For each run of a nest: of its check, of a pair of arrays in that, of each
/// loop's bounds, of scratch whose size is not constant, and of waking threads.
constexpr double CheckCycles = 10, PairCycles = 3, BoundsCycles = 3,
                 ScratchCycles = 30, ThreadCycles = 3000;

static bool hasPanels(const LoopTree &Tree) {
  return any_of(Tree.AllLoops, [](const TreeNode *Loop) {
    return Loop->Vectors && Loop->Vectors->hasPanels();
  });
}

static double overheadOf(const LoopTree &Tree) {
  bool Allocates = any_of(Tree.Layouts, [](const ScratchLayout &Layout) {
    return !Layout.fitsStack();
  });
  return CheckCycles + (hasPanels(Tree) ? ScratchCycles : 0) +
         (PairCycles * static_cast<double>(Tree.M.MayOverlap.size())) +
         (BoundsCycles * static_cast<double>(Tree.AllLoops.size())) +
         (Allocates ? ScratchCycles : 0);
}

static void print(StringRef Label, const NestPrice &Price) {
  for (const NestPrice::Part &Part : Price.Parts)
    if (double Share = Part.Loop ? Part.instances({}) * Part.Loop->cycles({}) /
                                       Price.cycles({})
                                 : 0;
        Share >= 0.05)
      errs() << formatv("  {0}: {1:p0} in {2} lanes of width {3}, {4} trips of "
                        "{5:f2} cycles\n",
                        Label, Share, Part.Loop->Lanes, Part.Loop->Width,
                        Part.Loop->Count->usual(), Part.Loop->cycles({}));
}

static void print(const Model &M, const Contest &Both,
                  ArrayRef<LeastProduct> Conditions) {
  errs() << formatv("{0}: gain {1:f2}; costly arms {2:f2}, cheap arms {3:f2}, "
                    "round rows {4:f2}\n",
                    M.S.getFunction().getName(), Both.gain({}),
                    Both.gain({Branches::AlwaysCostly, false, {}}),
                    Both.gain({Branches::AlwaysCheap, false, {}}),
                    Both.gain({Branches::Erratic, true, {}}));
  auto Build = isl::ast_build::from_context(isl::set::universe(M.Params));
  for (const LeastProduct &Each : Conditions) {
    ListSeparator Times(" * ");
    errs() << "  ";
    for (const Affine &Factor : Each.Factors)
      errs() << Times << '('
             << Build
                    .expr_from(isl::manage(isl_pw_aff_project_domain_on_params(
                        isl::pw_aff(toAff(Factor, M.Params.set_from_params()))
                            .release())))
                    .to_C_str()
             << ')';
    if (Each.Period)
      errs() << ", off a multiple of " << Each.Period << ',';
    errs() << " >= " << Each.Least << '\n';
  }
}

/// Whether a store is regular, but its strides are hidden from the prices: it
/// covers several elements, or its subscripts come in cases.
static bool hasUnpricedStore(const LoopTree &Tree) {
  return any_of(Tree.Root->Statements, [](const TreeNode *Statement) {
    return Statement->depth() && any_of(Statement->Place.Facts->Accesses,
                                        [](const AccessFacts &Access) {
                                          return Access.MA->isMustWrite() &&
                                                 !Access.Subscripts;
                                        });
  });
}

/// Whether LLVM has unrolled loops of constant length into one body. What
/// it then packs into vectors is anyone's guess.
static bool hasUnrolledBody(const LoopTree &Tree) {
  // Four copies of an update with one operand of its own.
  constexpr size_t ManyAccesses = 12;
  SmallDenseMap<const Loop *, size_t> Accesses;
  return any_of(Tree.Root->Statements, [&](const TreeNode *Statement) {
    const StatementFacts &Facts = *Statement->Place.Facts;
    size_t &InLoop = Accesses[Facts.Stmt->getSurroundingLoop()];
    InLoop += Facts.Accesses.size();
    return InLoop >= ManyAccesses && Facts.depth() &&
           all_of(Facts.Counts, std::mem_fn(&TripCount::isConstant));
  });
}

/// The same for a loop around others, whose copies then share their operands.
static bool hasUnrolledNests(const NestPrice &Source) {
  constexpr int64_t ManyLoops = 8;
  return count_if(Source.Parts,
                  [](const NestPrice::Part &Part) {
                    return Part.Loop && Part.Loop->Count->isConstant();
                  }) >= ManyLoops &&
         all_of(Source.Parts, [&](const NestPrice::Part &Part) {
           return !Part.Loop || Part.Counts.size() <= 2;
         });
}

/// With none of more than \p Bytes in memory.
static bool hasOnlyIntegers(const LoopTree &Tree, int Bytes = INT_MAX) {
  return none_of(Tree.M.S.arrays(), [&](const ScopArrayInfo *Array) {
    return Array->getElementType()->isFPOrFPVectorTy() ||
           (Array->isArrayKind() && Array->getElemSizeInBytes() > Bytes);
  });
}

/// Whether two loops move one subscript, as those of a filter do.
static bool slides(const TreeNode *Statement) {
  return any_of(
      Statement->Place.Facts->Accesses, [](const AccessFacts &Access) {
        return Access.Subscripts &&
               any_of(*Access.Subscripts, [](const Affine &Subscript) {
                 return countersIn(Subscript) > 1;
               });
      });
}

/// Whether all that \p Plan gains is to keep a row of its source in registers.
/// Rows of a vector nest share only panels, and jammed ones also a window.
static bool onlyHoldsRow(const LoopTree &Tree, const NestPrice &Plan,
                         bool Jams) {
  const NestPrice::Part &Main = busiest(Plan);
  if (Main.Blocks && !Main.Rows)
    return true;
  if (walksColumns(*Tree.M.Env->AsWritten))
    return false;
  return Main.Blocks ? !hasPanels(Tree)
                     : Jams && !Tree.M.Env->Interchanged &&
                           none_of(Tree.Root->Statements, slides);
}

static double neededGain(const LoopTree &Tree, const NestPrice &Plan,
                         bool Unrolled) {
  if (hasUnpricedStore(Tree))
    return BlindMargin;
  bool Jams =
      any_of(Tree.AllLoops, [](const TreeNode *Loop) { return Loop->Jam > 1; });
  if (!busiest(Plan).Blocks &&
      (Unrolled || hasUnrolledNests(*Tree.M.Env->AsWritten)))
    return hasOnlyIntegers(Tree, 2) ? BlindMargin
           : Jams                   ? UnrolledBlockMargin
                                    : UnrolledMargin;
  const NestPrice &Source = *Tree.M.Env->AsWritten;
  const std::optional<LoopPrice> &Main = busiest(Source).Loop,
                                 &New = busiest(Plan).Loop;
  // LLVM unrolls a short count, and may vectorise the loop around it.
  constexpr int64_t ShortCount = 8, ShortForIntegers = 32;
  bool Constant = Main && New && Main->Count->isConstant();
  if (Constant && Main->Count->usual() <= ShortCount)
    return UnrolledMargin;
  // Having unrolled a row of few vectors, it keeps that in registers too.
  if (Main && Main->Width > 1 && Main->Count->isConstant() &&
      2 * Main->Count->usual() <=
          int64_t{Tree.M.Target.Registers} * Main->Width &&
      Tree.M.Env->Apart.empty() && !Main->Scalar[0].Recurrence &&
      onlyHoldsRow(Tree, Plan, Jams))
    return BlindMargin;
  if (Constant && New->Width == 1) {
    if (Main->Count->usual() <= ShortForIntegers && hasOnlyIntegers(Tree) &&
        !New->Packed)
      return UnrolledMargin;
    // LLVM may walk down such a column under masks, and never guess wrong.
    if (New->Scalar[0].Mispredictions && walksColumns(Source))
      return MissMargin;
    // It puts narrow elements together more often than the prices say.
    if (hasOnlyIntegers(Tree, 2))
      return VectorBlockMargin;
  }
  if (onlySparesMisses(Source, Plan))
    return SmallMargin;
  if (Main && Main->Width > 1 && (Jams || busiest(Plan).Blocks))
    return VectorBlockMargin;
  // LLVM unrolls a constant count, and a loop around the nest repeats its
  // check.
  if (Main && Main->Width > 1 &&
      (Main->Count->isConstant() ||
       Tree.M.S.getLI()->getLoopFor(Tree.M.S.getExit())))
    return VectorMargin;
  return Jams || (Main && Main->Count->isConstant()) ? SureMargin
                                                     : Machine::Margin;
}

static bool gainsTooLittle(const LoopTree &Tree, const NestPrice &Plan,
                           const Contest &Both) {
  bool Unrolled = hasUnrolledBody(Tree);
  double Needed = neededGain(Tree, Plan, Unrolled);
  // LLVM may put an unrolled body under masks, and never guess wrong.
  return Both.gain({}) < Needed ||
         (Unrolled && Both.gain({Branches::AlwaysCostly, false, {}}) < Needed);
}

/// Unless \p Priced, the plan need only have enough work.
static Refusal judge(LoopTree &Tree, bool Priced, double ForThreads) {
  Model &M = Tree.M;
  if (!Priced && (!BreakEven || !M.Env->Worthwhile.empty()))
    return Refusal::None;
  NestPrice Plan = Priced ? priceOf(Tree) : *M.Env->AsWritten;
  Contest Both(*M.Env->AsWritten, Plan);
  // The passes before and after an update of a row wait for it as its runs do.
  const std::optional<LoopPrice> &Main = busiest(Plan).Loop;
  double Overhead = overheadOf(Tree) + ForThreads +
                    (Main && Plan.Parts.size() > 2 ? Main->Shortest : 0);
  bool Loses =
      Priced && (gainsTooLittle(Tree, Plan, Both) || Both.losesAtAnExtreme() ||
                 (BreakEven && Both.isAlwaysShort(Overhead)));
  SmallVector<LeastProduct, 4> Conditions;
  if (!Loses && BreakEven) {
    if (Priced)
      Both.findLeastSizes();
    Conditions = Both.conditions(Overhead);
    if (const auto &Old = busiest(*M.Env->AsWritten).Loop,
        &New = busiest(Plan).Loop;
        Old && New)
      if (auto Uneven = avoidRoundRows(*Old, *New, Both.gain({}), M))
        Conditions.insert(Conditions.begin(), *Uneven);
  }
  if (PrintPrices) {
    print(M, Both, Conditions);
    print("source", *M.Env->AsWritten);
    print("plan", Plan);
  }
  append_range(M.Env->Worthwhile, Conditions);
  return Loses ? Refusal::NotFaster : Refusal::None;
}

/// A plan keeps the order of a sum that LLVM would not.
static bool losesFreeSum(const Scop &S) {
  return any_of(S.getLI()->getLoopsInPreorder(),
                [&](const Loop *L) { return S.contains(L) && hasFreeSum(*L); });
}

Refusal assumeWorthwhile(LoopTree &Tree) {
  Model &M = Tree.M;
  if (M.Forced || !Tree.Regular || !M.Env->AsWritten ||
      M.Env->AsWritten->Parts.empty() || M.Steps.runs(PassPhase::ImportJScop))
    return Refusal::None;
  // Neither threads nor less traffic repay a sum that has left its vectors.
  if (losesFreeSum(M.S))
    return judge(Tree, true, 0);
  // Threads and some schedules gain by what the prices do not describe.
  if (none_of(Tree.AllLoops, std::mem_fn(&TreeNode::startsThreads)))
    return judge(Tree, !M.S.isOptimized(), 0);
  // A team stays on one thread at small sizes, so a plan that gains there has
  // the limits that it would have by itself.
  if (M.Env->Teams && !M.S.isOptimized() &&
      judge(Tree, true, ScratchCycles) == Refusal::None)
    return Refusal::None;
  return judge(Tree, false, ThreadCycles);
}

} // namespace pollyforward

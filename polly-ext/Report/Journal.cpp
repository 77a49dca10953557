//===- Journal.cpp - What was decided in one function ---------------------===//

#include "polly-ext/Report/Journal.h"
#include "polly-ext/Support/Options.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfo.h"

namespace pollyforward {

Journal::Journal(Function &F)
    : Listening(!options::ReportDir.empty() ||
                // Plans use the names that are kept only for a listener.
                options::given("polly-forward-export-plan") ||
                options::given("polly-forward-import-plan") ||
                OptimizationRemarkEmitter::allowExtraAnalysis(F, RemarkPass)) {}

DebugLoc userLocation(const DebugLoc &Loc) {
  if (!Loc)
    return Loc;
  StringRef UserFile = Loc->getInlinedAtScope()->getFilename();
  DILocation *Frame = Loc;
  while (Frame->getFilename() != UserFile)
    Frame = Frame->getInlinedAt();
  return Frame;
}

std::string sourceName(Value *V) {
  SmallVector<DbgVariableRecord *> Records;
  if (!isa<Constant>(V) && !V->getType()->isVoidTy())
    findDbgValues(V, Records);
  // A variable of an inlined library function is not the user's.
  for (DbgVariableRecord *Record : reverse(Records))
    if (userLocation(Record->getDebugLoc()) == Record->getDebugLoc())
      return Record->getVariable()->getName().str();
  auto *Call = dyn_cast<MemIntrinsic>(V);
  if (Value *Pointer =
          Call ? Call->getRawDest() : getLoadStorePointerOperand(V)) {
    std::string Array = sourceName(getUnderlyingObject(Pointer, 0));
    return Array.empty() || V->getType()->isPointerTy() ? Array : Array + "[]";
  }
  return V->getName().str();
}

static DebugLoc locationOf(const ForwardingAction &Action) {
  if (Action.OnLoop)
    return Action.OnLoop->getStartLoc();
  auto *Inst = dyn_cast_or_null<Instruction>(Action.Val);
  if (!Inst)
    return {};
  // PHIs have no line; their first user usually has.
  for (Instruction &Next :
       make_range(Inst->getIterator(), Inst->getParent()->end()))
    if (Next.getDebugLoc() && Next.getDebugLoc().getLine() &&
        (&Next == Inst || Next.isTerminator() ||
         is_contained(Next.operands(), Inst)))
      return Next.getDebugLoc();
  return {};
}

/// Whether an action can make the code faster, rather than only clear the way
/// for one that does.
static bool changesCode(ActionKind Kind) {
  switch (Kind) {
  case ActionKind::ReloadPhi:
  case ActionKind::Interchange:
  case ActionKind::Distribute:
  case ActionKind::SplitLoop:
  case ActionKind::Tile:
  case ActionKind::Jam:
  case ActionKind::Pack:
  case ActionKind::Parallel:
  case ActionKind::Carry:
  case ActionKind::Reuse:
  case ActionKind::Promote:
  case ActionKind::Hoist:
  case ActionKind::DropStore:
  case ActionKind::LoadEarly:
  case ActionKind::Select:
  case ActionKind::Fuse:
  case ActionKind::Skew:
  case ActionKind::Reverse:
  case ActionKind::TimeTile:
  case ActionKind::Contract:
  case ActionKind::Import:
  case ActionKind::Vectorize:
    return true;
  default:
    return false;
  }
}

void Journal::record(const ForwardingAction &Action, ScopRecord &Into) {
  Into.Rewritten |= !Action.refused() && changesCode(Action.Kind);
  if (!Listening)
    return;
  DebugLoc Loc = userLocation(locationOf(Action));
  const Loop *Around =
      Action.Target ? Action.Target->getSurroundingLoop() : Action.OnLoop;
  std::string Subject = Action.Val ? sourceName(Action.Val) : "";
  // A value that earlier passes took out of an array has no name but that.
  if (Subject.empty() && !Action.Relation.is_null())
    if (std::string Array =
            sourceName(ScopArrayInfo::getFromId(
                           Action.Relation.get_tuple_id(isl::dim::out))
                           ->getBasePtr());
        !Array.empty())
      Subject = Array + "[]";
  Into.Actions.push_back({Action.Kind, Action.Why, Subject,
                          Action.Target ? Action.Target->getBaseName() : "",
                          stringFromIslObj(Action.Relation), Action.Detail,
                          Action.Cost, Loc ? Loc : Into.Loc,
                          Around ? Around->getOutermostLoop() : nullptr,
                          ++Serials});
}

void Journal::retract(unsigned Serial, Refusal Why, StringRef Detail) {
  for (ScopRecord &Record : Scops)
    for (ActionRecord &Action : Record.Actions) {
      if (Action.Serial != Serial)
        continue;
      std::string Claimed = summarize(Record, Action.Nest);
      Action.Why = Why;
      Action.Detail = Detail;
      for (NestVerdict &Nest : Nests)
        if (Nest.Result.Detail == Claimed) {
          Nest.Result.Detail = summarize(Record, Action.Nest);
          break;
        }
    }
}

ScopRecord &Journal::beginScop(const Region &R) {
  ScopRecord &Record = Scops.emplace_back();
  if (Listening)
    Record.Region = R.getNameStr();
  return Record;
}

} // namespace pollyforward

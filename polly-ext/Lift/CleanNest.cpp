//===- CleanNest.cpp - A clean nest's function and its stand-ins ----------===//

#include "polly-ext/Lift/CleanNest.h"
#include "polly-ext/Lift/Builder.h"
#include "polly-ext/Lift/Calculator.h"
#include "polly-ext/Model/Gate.h"
#include "llvm/IR/MDBuilder.h"

namespace pollyforward {

bool needsErrnoOrder(const Reading &R, const TargetLibraryInfo &TLI) {
  std::set<CallKind> Kinds;
  for (Instruction *Inst : R.Live)
    if (setsErrno(*Inst, TLI))
      Kinds.insert(classifyCall(*cast<CallBase>(Inst), TLI));
  return Kinds.size() > 1 || Kinds.count(CallKind::SetsEither);
}

Instruction *CleanNest::newStandIn(Type *Ty, const Twine &Name) {
  BasicBlock &Entry = Code->getEntryBlock();
  auto *Load =
      new LoadInst(Ty, PoisonValue::get(PointerType::get(Ty->getContext(), 0)),
                   Name, false, Align(1), Entry.begin());
  Load->setMetadata(LLVMContext::MD_noundef, MDNode::get(Ty->getContext(), {}));
  return Load;
}

Instruction *CleanNest::standIn(const Polynomial &P, Role As) {
  assert(!R.Symbols.varies(P));
  Instruction *&Known = Named[{P, As}];
  if (Known)
    return Known;
  IRBuilder<> Types(Code->getContext());
  Known = newStandIn(As == Role::Pointer ? static_cast<Type *>(Types.getPtrTy())
                                         : Types.getInt64Ty(),
                     "");
  StandIns.push_back({Known, {P, As}});
  if (As == Role::Parameter) {
    APInt Most = APInt::getOneBitSet(64, ParameterBits);
    Known->setMetadata(
        LLVMContext::MD_range,
        MDBuilder(Code->getContext()).createRange(-Most, Most + 1));
  }
  return Known;
}

CleanNest::CleanNest(Reading &R, const Layout &Arrays, FunctionState &State,
                     const TargetLibraryInfo &TLI, FunctionAnalysisManager &FAM)
    : R(R), State(State), FAM(FAM) {
  Function &Real = State.F;
  LLVMContext &Context = Real.getContext();
  Code = Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                          GlobalValue::InternalLinkage, "", Real.getParent());
  for (Attribute Each : Real.getAttributes().getFnAttrs())
    if (isInherited(Each))
      Code->addFnAttr(Each);
  Code->setSubprogram(Real.getSubprogram());
  // Polly's filters go by the function's name, and remarks by those of values.
  Code->takeName(&Real);
  bool Discarded = Context.shouldDiscardValueNames();
  Context.setDiscardValueNames(Discarded && !State.Log.listening());
  Builder(*this, Arrays, TLI).build();
  Context.setDiscardValueNames(Discarded);
}

CleanNest::~CleanNest() {
  FAM.clear(*Code, Code->getName());
  State.F.takeName(Code);
  Code->eraseFromParent();
  for (auto [Signature, Callee] : Irregular)
    Callee->eraseFromParent();
}

} // namespace pollyforward

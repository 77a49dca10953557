//===- Gate.cpp - What a nest may contain ---------------------------------===//

#include "polly-ext/Model/Gate.h"
#include "polly-ext/Analysis/Machine.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/EHPersonalities.h"

namespace pollyforward {

/// Processors with one flat address space, a stack, and 64-bit arithmetic that
/// needs no library.
constexpr Triple::ArchType Targets[] = {
    Triple::x86_64, Triple::x86,         Triple::aarch64, Triple::arm,
    Triple::thumb,  Triple::riscv64,     Triple::riscv32, Triple::ppc64le,
    Triple::ppc64,  Triple::loongarch64, Triple::systemz, Triple::wasm32,
    Triple::wasm64, Triple::UnknownArch};

/// These say how to compile or instrument a body, so they go where it goes.
constexpr Attribute::AttrKind BodyAttributes[] = {
    Attribute::SanitizeAddress,
    Attribute::SanitizeHWAddress,
    Attribute::SanitizeMemTag,
    Attribute::SanitizeMemory,
    Attribute::SanitizeThread,
    Attribute::SanitizeRealtime,
    Attribute::SanitizeAllocToken,
    Attribute::DisableSanitizerInstrumentation,
    Attribute::NoSanitizeBounds,
    Attribute::NoSanitizeCoverage,
    Attribute::StackProtect,
    Attribute::StackProtectStrong,
    Attribute::StackProtectReq,
    Attribute::SafeStack,
    Attribute::ShadowCallStack,
    Attribute::SpeculativeLoadHardening,
    Attribute::FnRetThunkExtern,
    Attribute::NoRedZone,
    Attribute::NoProfile,
    Attribute::SkipProfile,
    Attribute::NullPointerIsValid,
    Attribute::OptimizeForSize,
    Attribute::MinSize,
    Attribute::OptForFuzzing,
    Attribute::UWTable,
    Attribute::VScaleRange,
    Attribute::NoUnwind};

/// These describe a function to its callers. They stay true, or code
/// generation removes them.
constexpr Attribute::AttrKind InterfaceAttributes[] = {
    Attribute::AlwaysInline, Attribute::InlineHint,
    Attribute::NoInline,     Attribute::Cold,
    Attribute::Hot,          Attribute::Memory,
    Attribute::NoFree,       Attribute::NoSync,
    Attribute::NoRecurse,    Attribute::NoReturn,
    Attribute::WillReturn,   Attribute::MustProgress,
    Attribute::NoCallback,   Attribute::NoMerge,
    Attribute::NoBuiltin,    Attribute::Builtin,
    Attribute::NonLazyBind,  Attribute::NoCfCheck,
    Attribute::AllocKind,    Attribute::AllocSize,
    Attribute::ReturnsTwice, Attribute::StackAlignment,
    Attribute::Convergent,   Attribute::NoDuplicate,
    Attribute::JumpTable,    Attribute::SanitizeRealtimeBlocking};

/// They state facts about one place in the program. The model uses none of
/// them; lifetimes are removed from the whole function.
constexpr Intrinsic::ID Markers[] = {
    Intrinsic::assume, Intrinsic::lifetime_start, Intrinsic::lifetime_end,
    Intrinsic::experimental_noalias_scope_decl, Intrinsic::donothing};

/// Functions of the C library that set errno to one value only.
constexpr StringLiteral DomainErrors[] = {"sqrt", "sin",   "cos",  "acos",
                                          "asin", "acosh", "fmod", "remainder"};
constexpr StringLiteral RangeErrors[] = {
    "exp",   "exp2", "exp10", "expm1", "sinh", "cosh",  "tanh",   "atan",
    "asinh", "erf",  "erfc",  "hypot", "cbrt", "ldexp", "scalbn", "fdim"};
constexpr StringLiteral EitherErrors[] = {"log",   "log2",  "log10", "log1p",
                                          "logb",  "pow",   "tan",   "atanh",
                                          "atan2", "tgamma"};

bool isInherited(Attribute Attr) {
  static constexpr StringLiteral OfEntry[] = {
      "instrument-function-entry-inlined",
      "instrument-function-exit-inlined",
      "fentry-call",
      "wasm-export-name",
      "cmse_nonsecure_entry",
      "interrupt"};
  return Attr.isStringAttribute()
             ? !is_contained(OfEntry, Attr.getKindAsString())
             : is_contained(BodyAttributes, Attr.getKindAsEnum());
}

void markOptimized(Function &F, bool CallsLibrary) {
  if (CallsLibrary)
    for (Attribute::AttrKind Kind :
         {Attribute::Memory, Attribute::NoFree, Attribute::NoSync})
      F.removeFnAttr(Kind);
  F.addFnAttr("polly-optimized");
}

bool watchesLoads(const Function &F) {
  return any_of(
      ArrayRef({Attribute::SanitizeAddress, Attribute::SanitizeThread,
                Attribute::SanitizeHWAddress, Attribute::SanitizeMemTag,
                Attribute::SanitizeMemory}),
      [&](Attribute::AttrKind Kind) { return F.hasFnAttribute(Kind); });
}

Outcome admitFunction(const Function &F) {
  const Triple &Target = F.getParent()->getTargetTriple();
  if (!is_contained(Targets, Target.getArch()))
    return {Refusal::UnsupportedFunction,
            ("the target is " + Target.getArchName()).str()};
  if (F.hasGC())
    return {Refusal::UnsupportedFunction, "it has a garbage collector"};
  for (Attribute Attr : F.getAttributes().getFnAttrs())
    if (!Attr.isStringAttribute() && !isInherited(Attr) &&
        !is_contained(InterfaceAttributes, Attr.getKindAsEnum()))
      return {Refusal::UnsupportedFunction,
              "the function is '" + Attr.getAsString() + "'"};
  return {};
}

/// A call or a stack object that we add to a funclet would be miscompiled.
Outcome admitPlace(BasicBlock &Entry) {
  Function &F = *Entry.getParent();
  if (F.hasPersonalityFn() &&
      isScopedEHPersonality(classifyEHPersonality(F.getPersonalityFn())) &&
      any_of(colorEHFunclets(F)[&Entry], std::mem_fn(&BasicBlock::isEHPad)))
    return {Refusal::UnsupportedFunction, "it is in an exception handler"};
  return {};
}

/// Without SSE2, x86 computes in 80 bits and rounds when it stores.
static bool hasExcessPrecision(const Function &F) {
  const Triple &Target = F.getParent()->getTargetTriple();
  auto Features =
      split(F.getFnAttribute("target-features").getValueAsString(), ',');
  return Target.isX86() &&
         (is_contained(Features, "-sse2") ||
          (Target.isArch32Bit() && !is_contained(Features, "+sse2")));
}

bool isExactType(Type *Ty, const Function &F) {
  if (isa<FixedVectorType, StructType>(Ty))
    return all_of(Ty->subtypes(),
                  [&](Type *Part) { return isExactType(Part, F); });
  if (Ty->isPointerTy())
    return Ty->getPointerAddressSpace() == 0;
  // Other targets compute in float and round when they please.
  const Triple &Target = F.getParent()->getTargetTriple();
  if (Ty->is16bitFPTy() && !Target.isX86() && !Target.isAArch64())
    return false;
  if (Ty->isFloatingPointTy())
    return Ty->isX86_FP80Ty() || Ty->isFP128Ty() || !hasExcessPrecision(F);
  return Ty->isIntegerTy() || Ty->isVoidTy() || Ty->isLabelTy();
}

/// The model gives an access all the bytes of its type's slot. For long double
/// the model's own check asks that nothing else touches the padding.
static bool fillsItsSlot(Type *Ty, const DataLayout &DL) {
  return !Ty->isAggregateType() &&
         (Ty->isX86_FP80Ty() ||
          DL.getTypeStoreSize(Ty) == DL.getTypeAllocSize(Ty));
}

/// A name means the C library's function only if the module does not define it.
static CallKind classifyLibraryCall(const CallBase &Call,
                                    const TargetLibraryInfo &TLI) {
  LibFunc Known = NotLibFunc;
  if (!TLI.getLibFunc(Call, Known) || !TLI.has(Known) ||
      !Call.getCalledFunction()->isDeclaration())
    return CallKind::Opaque;
  StringRef Name = Call.getCalledFunction()->getName();
  auto IsIn = [&](ArrayRef<StringLiteral> Names) {
    return is_contained(Names, Name) ||
           (is_contained({'f', 'l'}, Name.back()) &&
            is_contained(Names, Name.drop_back()));
  };
  if (IsIn(DomainErrors))
    return CallKind::SetsDomain;
  if (IsIn(RangeErrors))
    return CallKind::SetsRange;
  return IsIn(EitherErrors) ? CallKind::SetsEither : CallKind::Opaque;
}

CallKind classifyCall(const CallBase &Call, const TargetLibraryInfo &TLI) {
  if (is_contained(Markers, Call.getIntrinsicID()))
    return CallKind::Marker;
  if (!isa<CallInst>(Call) || Call.isInlineAsm() || Call.isConvergent() ||
      Call.cannotDuplicate() || Call.isStrictFP() || Call.isMustTailCall() ||
      Call.hasOperandBundles() || Call.hasFnAttr(Attribute::ReturnsTwice))
    return CallKind::Opaque;
  if (is_contained({Intrinsic::memset, Intrinsic::memcpy, Intrinsic::memmove},
                   Call.getIntrinsicID()))
    return CallKind::Bytes;
  if (Call.doesNotAccessMemory() && !Call.mayHaveSideEffects())
    return CallKind::Pure;
  return classifyLibraryCall(Call, TLI);
}

bool setsErrno(const Instruction &Inst, const TargetLibraryInfo &TLI) {
  auto *Call = dyn_cast<CallInst>(&Inst);
  return Call && is_contained({CallKind::SetsDomain, CallKind::SetsRange,
                               CallKind::SetsEither},
                              classifyCall(*Call, TLI));
}

bool mayBeErrno(const Value *Base, Type *Ty) {
  const Value *Object = getUnderlyingObject(Base);
  auto *Global = dyn_cast<GlobalVariable>(Object);
  return Ty->isIntOrIntVectorTy() && Ty->getPrimitiveSizeInBits() <= 32 &&
         (Global ? Global->isThreadLocal() || Global->getName() == "errno"
                 : !isIdentifiedObject(Object));
}

bool mayBeErrno(const Instruction &Access) {
  return mayBeErrno(getLoadStorePointerOperand(&Access),
                    getLoadStoreType(&Access));
}

MemoryLocation wholeObject(const Instruction &Access, bool Typed) {
  auto *Call = dyn_cast<MemIntrinsic>(&Access);
  AAMDNodes Tags;
  Tags.TBAA = Typed ? Access.getAAMetadata().TBAA : nullptr;
  return MemoryLocation::getBeforeOrAfter(
      Call ? Call->getRawDest() : getLoadStorePointerOperand(&Access), Tags);
}

std::string calleeName(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee)
    return "";
  std::string Name = Callee->getName().str();
  if (Callee->isIntrinsic())
    return Intrinsic::getBaseName(Callee->getIntrinsicID()).substr(5).str();
  ItaniumPartialDemangler Parts;
  if (Parts.partialDemangle(Name.c_str()))
    return Name;
  std::unique_ptr<char, decltype(&std::free)> Base(
      Parts.getFunctionBaseName(nullptr, nullptr), std::free);
  return Base ? Base.get() : demangle(Name);
}

static Outcome refuseCall(const CallBase &Call) {
  std::string Name = calleeName(Call), Detail = "the callee is '" + Name + "'";
  if (Name.empty())
    Detail = Call.isInlineAsm() ? "it is inline assembly"
                                : "the call goes through a pointer";
  else if (is_contained({Intrinsic::stacksave, Intrinsic::stackrestore},
                        Call.getIntrinsicID()))
    Detail = "it declares an array of run-time size; declaring that before the "
             "nest would help";
  else if (!isa<IntrinsicInst>(Call))
    Detail += "; inlining it, or __attribute__((const)), would help";
  return {Refusal::OpaqueCall, Detail, Call.getDebugLoc()};
}

Outcome admitInstruction(const Instruction &Inst,
                         const TargetLibraryInfo &TLI) {
  auto Unsupported = [&](const Twine &What) {
    return Outcome(Refusal::UnsupportedCode, What.str(), Inst.getDebugLoc());
  };
  if (Inst.isVolatile() || Inst.isAtomic())
    return {Refusal::VolatileOrAtomic, "", Inst.getDebugLoc()};
  if (auto *Call = dyn_cast<CallBase>(&Inst)) {
    CallKind Kind = classifyCall(*Call, TLI);
    if (Kind == CallKind::Opaque)
      return refuseCall(*Call);
    if (Kind == CallKind::Marker)
      return {};
    // Polly would leave it out of the model.
    if (Kind == CallKind::Bytes &&
        any_of(Call->args(), IsaPred<ConstantPointerNull>))
      return Unsupported("it copies or fills bytes at address zero");
  } else if (isa<LoadInst, StoreInst>(Inst)) {
    if (!fillsItsSlot(getLoadStoreType(&Inst), Inst.getDataLayout()))
      return Unsupported("an access, such as to a bit-field, has a size that "
                         "no array element has");
  } else if (isa<AllocaInst>(Inst)) {
    return Unsupported("it declares an array of run-time size; declaring that "
                       "before the nest would help");
  } else if (!isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, SelectInst,
                  FreezeInst, PHINode, GetElementPtrInst, ExtractElementInst,
                  InsertElementInst, ShuffleVectorInst, ExtractValueInst,
                  InsertValueInst, BranchInst, SwitchInst>(Inst)) {
    // Those are functions of their operands, or control flow without effects.
    return Unsupported(Twine("it has the instruction '") +
                       Inst.getOpcodeName() + "'");
  }
  const Function &F = *Inst.getFunction();
  auto Types = map_to_vector(Inst.operand_values(),
                             [](const Value *V) { return V->getType(); });
  Types.push_back(Inst.getType());
  for (Type *Ty : Types) {
    if (isExactType(Ty, F))
      continue;
    if (Ty->isFPOrFPVectorTy() && hasExcessPrecision(F))
      return Unsupported("x87 registers are more precise than memory; -msse2 "
                         "-mfpmath=sse would help");
    return Unsupported(formatv("it has a value of the type '{0}'", *Ty));
  }
  return {};
}

Outcome admitRegion(const Region &R, const TargetLibraryInfo &TLI) {
  for (const BasicBlock *BB : R.blocks())
    for (const Instruction &Inst : *BB)
      if (Outcome Verdict = admitInstruction(Inst, TLI); Verdict.refused())
        return Verdict;
  return admitPlace(*R.getEntry());
}

/// A function may be pure and yet tell threads apart, as pthread_self does.
bool isThreadAgnostic(const Instruction &Inst, const TargetLibraryInfo &TLI) {
  if (any_of(Inst.operand_values(), [](const Value *V) {
        return isa<Constant>(V) && cast<Constant>(V)->isThreadDependent();
      }))
    return false;
  auto *Call = dyn_cast<CallBase>(&Inst);
  if (!Call)
    return true;
  CallKind Kind = classifyCall(*Call, TLI);
  if (Kind != CallKind::Pure)
    return Kind == CallKind::Marker || Kind == CallKind::Bytes;
  return isTriviallyVectorizable(Call->getIntrinsicID()) ||
         isa<BinaryOpIntrinsic>(Call) || isGather(Inst) ||
         classifyLibraryCall(*Call, TLI) != CallKind::Opaque;
}

} // namespace pollyforward

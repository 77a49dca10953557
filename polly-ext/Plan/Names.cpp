//===- Names.cpp - A model in the words of its source ---------------------===//

#include "polly-ext/Plan/Names.h"
#include "llvm/ADT/StringExtras.h"

namespace pollyforward {

bool isIdentifier(StringRef Word) {
  static constexpr StringLiteral Keywords[] = {
      "and",    "ceil", "ceild",   "exists",   "false", "floor",
      "floord", "max",  "implies", "infinity", "infty", "min",
      "mod",    "nan",  "not",     "or",       "rat",   "true"};
  return !Word.empty() && !isDigit(Word.front()) &&
         all_of(Word, [](char C) { return isAlnum(C) || C == '_'; }) &&
         !is_contained(Keywords, Word.lower());
}

/// \p Wanted up to what LLVM appended, or else \p Spare; made free if taken.
static std::string identifier(StringRef Wanted, const Twine &Spare,
                              function_ref<bool(StringRef)> Taken) {
  Wanted = Wanted.split('.').first;
  std::string Name = isIdentifier(Wanted) ? Wanted.str() : Spare.str();
  auto IsGenerated = [](StringRef Word) {
    return Word.consume_front("c") && !Word.empty() && all_of(Word, isDigit);
  };
  while (Taken(Name) || IsGenerated(Name))
    Name += '_';
  return Name;
}

static std::string nameOfValue(Value *V) {
  std::string Name = sourceName(V);
  if (!isa<Constant>(V))
    for (User *Use : V->users())
      if (Name.empty() && isa<CastInst>(Use))
        Name = sourceName(Use);
  auto *Cast = dyn_cast<CastInst>(V);
  if (Cast && !isIdentifier(Name))
    Name = sourceName(Cast->getOperand(0));
  if (auto *Given = dyn_cast<Argument>(V); Given && Name.empty())
    Name = "arg" + utostr(Given->getArgNo() + 1);
  return Name;
}

Names::Names(Model &M) : M(M), Statements(make_pointer_range(M.S)) {
  for (int Index : seq(isl_space_dim(M.Params.get(), isl_dim_param))) {
    const auto *Param = static_cast<const SCEV *>(
        M.Params.get_dim_id(isl::dim::param, Index).get_user());
    while (const auto *Cast = dyn_cast_or_null<SCEVCastExpr>(Param))
      Param = Cast->getOperand();
    const auto *Plain = dyn_cast_or_null<SCEVUnknown>(Param);
    Parameters.push_back(identifier(
        Plain ? nameOfValue(Plain->getValue()) : "", "p" + Twine(Index),
        [&](StringRef Name) { return is_contained(Parameters, Name); }));
  }
  for (ScopStmt *Stmt : Statements)
    nameCounters(*Stmt);
  // Arrays have the first claim to a name.
  for (bool Scalars : {false, true})
    for (const ScopArrayInfo *Array : M.S.arrays())
      if (Array->isArrayKind() != Scalars)
        nameArray(Array);
}

void Names::nameArray(const ScopArrayInfo *Array) {
  if (Array->isArrayKind())
    InMemory.push_back(Array);
  bool Ours = M.Scratch.contains(Array);
  std::string Wanted;
  for (ScopStmt *Stmt : Statements)
    for (MemoryAccess *Use : *Stmt)
      if (Ours && Wanted.empty() && Use->getLatestScopArrayInfo() == Array &&
          !isa<Constant>(Use->getAccessValue()))
        Wanted = nameOfValue(Use->getAccessValue());
  if (Value *Base = Array->getBasePtr(); Base && !Ours)
    Wanted = nameOfValue(Base);
  std::string Name =
      identifier(Wanted, (Ours ? "scratch" : "array") + Twine(Arrays.size()),
                 [&](StringRef Name) {
                   return is_contained(make_second_range(Arrays), Name);
                 });
  Arrays[Array] = Name;
}

void Names::nameCounters(ScopStmt &Stmt) {
  ScalarEvolution &SE = *M.S.getSE();
  SmallVector<Counter, 4> &List = Counters[&Stmt];
  for (unsigned Dim = 0; Dim < depthOf(&Stmt); ++Dim) {
    Counter Found;
    bool Equal = false;
    if (!Stmt.isCopyStmt())
      for (PHINode &Phi : Stmt.getLoopForDimension(Dim)->getHeader()->phis()) {
        const auto *Value = Phi.getType()->isIntegerTy()
                                ? dyn_cast<SCEVAddRecExpr>(SE.getSCEV(&Phi))
                                : nullptr;
        std::string Variable = Value && !Equal ? nameOfValue(&Phi) : "";
        if (!isIdentifier(Variable) || !Value->isAffine())
          continue;
        Equal = Value->getStart()->isZero() && Value->getOperand(1)->isOne();
        if (Equal || !Found.Value)
          Found = {Equal ? Variable : "nth_" + Variable, Variable, Value};
      }
    Found.Name = identifier(Found.Name, "i" + Twine(Dim), [&](StringRef Name) {
      return is_contained(Parameters, Name) ||
             any_of(List, [&](Counter &Outer) { return Outer.Name == Name; });
    });
    List.push_back(Found);
  }
}

std::string Names::statement(const ScopStmt *Stmt) const {
  return "S" + utostr(find(Statements, Stmt) - Statements.begin());
}

NameList Names::counters(const ScopStmt *Stmt) const {
  return map_to_vector<4>(Counters.at(Stmt), std::mem_fn(&Counter::Name));
}

unsigned sourceLine(ScopStmt &Stmt) {
  unsigned Line = 0;
  bool Stores = false;
  for (Instruction *Inst : instructionsOf(Stmt))
    if (DebugLoc Loc = userLocation(Inst->getDebugLoc());
        Loc && Loc.getLine() && (!Stores || isa<StoreInst>(Inst))) {
      Line = Loc.getLine();
      Stores = isa<StoreInst>(Inst);
    }
  return Line;
}

/// The value of \p Expr in one instance, if it is a sum of products of
/// counters and parameters. Casts are taken not to wrap.
static std::optional<int64_t> valueOf(const SCEV *Expr, Model &M,
                                      ArrayRef<int64_t> Counters,
                                      ArrayRef<int64_t> Params) {
  if (const auto *Fixed = dyn_cast<SCEVConstant>(Expr))
    return Fixed->getAPInt().trySExtValue();
  if (isl::id Id = M.S.getIdForParam(Expr); !Id.is_null())
    if (int At = M.Params.find_dim_by_id(isl::dim::param, Id); At >= 0)
      return Params[At];
  SmallVector<uint64_t> Operands;
  for (const SCEV *Operand : Expr->operands()) {
    std::optional<int64_t> Value = valueOf(Operand, M, Counters, Params);
    if (!Value)
      return std::nullopt;
    Operands.push_back(*Value);
  }
  if (isa<SCEVCastExpr, SCEVAddExpr>(Expr))
    return sum_of(Operands);
  if (isa<SCEVMulExpr>(Expr))
    return product_of(Operands);
  const auto *Moving = dyn_cast<SCEVAddRecExpr>(Expr);
  if (!Moving || !Moving->isAffine())
    return std::nullopt;
  size_t Dim = M.S.getRelativeLoopDepth(Moving->getLoop());
  if (Dim >= Counters.size())
    return std::nullopt;
  return Operands[0] + (Operands[1] * Counters[Dim]);
}

std::string Names::instance(ScopStmt *Stmt, ArrayRef<int64_t> Values,
                            ArrayRef<int64_t> Params) const {
  std::string Text = statement(Stmt);
  if (unsigned Line = sourceLine(*Stmt))
    Text += formatv(" (line {0})", Line);
  for (auto [Dim, Each] : enumerate(Counters.at(Stmt))) {
    std::optional<int64_t> Value =
        Each.Value ? valueOf(Each.Value, M, Values, Params) : std::nullopt;
    Text +=
        formatv("{0} {1} = {2}", Dim ? "," : " at",
                Value ? Each.Variable : Each.Name, Value.value_or(Values[Dim]));
  }
  return Text;
}

std::string Names::element(const ScopArrayInfo *Array,
                           ArrayRef<int64_t> Subscripts) const {
  std::string Text = array(Array);
  for (int64_t Subscript : Subscripts)
    Text += formatv("[{0}]", Subscript);
  return Text;
}

std::string Names::sizes(ArrayRef<int64_t> Params) const {
  SmallVector<std::string> Parts;
  for (auto [Name, Value] : zip(Parameters, Params))
    Parts.push_back(formatv("{0} = {1}", Name, Value));
  return join(Parts, ", ");
}

} // namespace pollyforward

//===- Print.cpp - Writing a plan as text ---------------------------------===//

#include "isl-utils/Expressions.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Plan/Team.h"
#include "polly-ext/Plan/Text.h"
#include "polly-ext/Vectors/VectorNest.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"
#include "llvm/Support/xxhash.h"
#include "isl/id_to_ast_expr.h"
#include "isl/schedule_node.h"

namespace pollyforward {
namespace {

class Printer {
public:
  Printer(raw_ostream &OS, const LoopTree &Tree)
      : OS(OS), Tree(Tree), M(Tree.M), Words(Tree.M) {}

  void print(StringRef Fingerprint);

private:
  void printStatements();
  void printCheck();
  void printOrder(const isl::schedule_node &Node, unsigned Indent);
  void printVectors();
  void printThreads();
  void printBuffers();
  void printJams();
  void printBody(const PlanNode &Loop, ArrayRef<const TreeNode *> Jammed);
  void printStream(const Stream &S, const PlanNode &Loop);
  void printBodies(const PlanNode &Node, SmallVector<const TreeNode *> Jammed);
  void printCode(const PlanNode &Node, unsigned Indent);

  /// The statements that have instances at \p Node, and those instances.
  SmallVector<std::pair<ScopStmt *, isl::set>>
  instancesAt(const isl::schedule_node &Node) const;
  Notation notation(ScopStmt *Stmt) const {
    return {M.facts(Stmt).Domain.space(), Words.parameters(),
            Words.counters(Stmt)};
  }
  Notation notation(unsigned Depth) const {
    return {M.Params.set_from_params().add_dims(isl::dim::set, Depth),
            Words.parameters(), generatedCounters(Depth)};
  }
  std::string label(const TreeNode *Loop) const {
    return "L" + utostr(find(Tree.AllLoops, Loop) - Tree.AllLoops.begin());
  }
  std::string inC(const isl::ast_expr &Expr, const TreeNode &At) const;

  raw_ostream &OS;
  const LoopTree &Tree;
  Model &M;
  Names Words;
  DenseSet<const InnerLoop *> Printed;
};

} // namespace

std::string fingerprintOf(Model &M) {
  std::string Text;
  raw_string_ostream OS(Text);
  SmallVector<const void *> Seen;
  auto Number = [&](const void *Thing) {
    if (!is_contained(Seen, Thing))
      Seen.push_back(Thing);
    OS << ' ' << find(Seen, Thing) - Seen.begin();
  };
  auto Shape = [&](const isl::set &Set) {
    isl::set Bare = Set.flatten().align_params(M.Params);
    unsigned Dims = isl_set_dim(Bare.get(), isl_dim_set);
    unsigned Params = isl_set_dim(Bare.get(), isl_dim_param);
    NameList All = generatedCounters(Params + Dims);
    OS << Notation(Bare.space(), ArrayRef(All).take_front(Params),
                   ArrayRef(All).drop_front(Params))
              .print(Bare);
  };
  for (ScopStmt &Stmt : M.S) {
    Shape(Stmt.getDomain());
    for (MemoryAccess *MA : Stmt) {
      OS << (MA->isRead() ? " read" : " write");
      Number(MA->getLatestScopArrayInfo());
      Shape(MA->getLatestAccessRelation().wrap());
    }
    for (Instruction *Inst : instructionsOf(Stmt)) {
      OS << ' ' << Inst->getOpcodeName() << ' ' << Inst->getType()->getTypeID()
         << ' ' << Inst->getType()->getScalarSizeInBits();
      if (auto *Test = dyn_cast<CmpInst>(Inst))
        OS << Test->getPredicate();
      Number(Inst);
      for (Value *Operand : Inst->operand_values())
        if (isa<ConstantData, Function>(Operand))
          Operand->printAsOperand(OS << ' ', false);
        else
          Number(Operand);
    }
  }
  return formatv("{0:x-16}", xxh3_64bits(Text));
}

void Printer::printStatements() {
  OS << "parameters: [" << join(Words.parameters(), ", ") << "]\narrays: ["
     << join(map_range(Words.arrays(),
                       [&](auto *Array) { return Words.array(Array); }),
             ", ")
     << "]\n# Each counter numbers the iterations of a loop of the source from "
        "zero.\nstatements: {\n";
  for (ScopStmt *Stmt : Words.statements()) {
    OS << formatv("  {0}: [{1}],  #", Words.statement(Stmt),
                  join(Words.counters(Stmt), ", "));
    if (unsigned Line = sourceLine(*Stmt))
      OS << " line " << Line << ':';
    ListSeparator Comma(",");
    for (const AccessFacts &Access : M.facts(Stmt).Accesses)
      OS << Comma << (Access.MA->isRead() ? " reads " : " writes ")
         << notation(Stmt).print(Words.array(Access.Array), Access.Subscripts);
    OS << '\n';
  }
  OS << "}\n";
}

void Printer::printCheck() {
  std::string Check =
      notation(0U).print(isl::manage(isl_set_from_params(M.Check.copy())));
  SmallVector<StringRef> Parts{Check};
  if (!StringRef(Check).contains(" or ") && !StringRef(Check).contains(':'))
    Parts = to_vector(split(Check, " and "));
  OS << "\n# Unless all this holds, the original code runs.\ncheck: [\n";
  for (StringRef Part : Parts)
    if (Part != "true")
      OS << "  \"" << Part << "\",\n";
  OS << "]\napart: [\n";
  for (auto [A, B] : arraysKeptApart(M))
    OS << formatv("  [{0}, {1}],\n", Words.array(A), Words.array(B));
  OS << "]\nworthwhile: [\n";
  for (const LeastProduct &Each : M.Env->Worthwhile) {
    OS << "  {product: [";
    interleaveComma(Each.Factors, OS, [&](const Affine &Factor) {
      OS << '"' << notation(0U).print(Factor) << '"';
    });
    OS << "], least: " << Each.Least;
    if (Each.Period)
      OS << ", period: " << Each.Period;
    OS << "},\n";
  }
  OS << "]\n";
}

SmallVector<std::pair<ScopStmt *, isl::set>>
Printer::instancesAt(const isl::schedule_node &Node) const {
  SmallVector<std::pair<ScopStmt *, isl::set>> Found;
  isl::union_set All = Node.get_domain();
  for (ScopStmt *Stmt : Words.statements())
    if (isl::set Own = All.extract_set(Stmt->getDomainSpace());
        !provedEmpty(Own))
      Found.emplace_back(Stmt, Own);
  return Found;
}

void Printer::printOrder(const isl::schedule_node &Node, unsigned Indent) {
  isl_schedule_node_type Type = isl_schedule_node_get_type(Node.get());
  auto Present = instancesAt(Node);
  if (Type == isl_schedule_node_leaf)
    for (auto &[Stmt, Own] : Present) {
      if (provedSubset(Stmt->getDomain(), Own))
        OS.indent(Indent) << Words.statement(Stmt) << ",\n";
      else
        OS.indent(Indent) << formatv(
            "{{run: {0}, where: \"{1}\"},\n", Words.statement(Stmt),
            notation(Stmt).print(Own.gist(Stmt->getDomain()).coalesce()));
    }
  int Loops = Type == isl_schedule_node_band && !Present.empty()
                  ? isl_schedule_node_band_n_member(Node.get())
                  : 0;
  for (int Member = 0; Member < Loops; ++Member, Indent += 2) {
    isl::union_pw_aff Rows =
        isl::manage(isl_schedule_node_band_get_partial_schedule(Node.get()))
            .at(Member);
    OS.indent(Indent) << "{loop: {";
    ListSeparator Comma;
    for (auto &[Stmt, Own] : Present) {
      isl::pw_aff Row = isl::manage(isl_union_pw_aff_extract_pw_aff(
          Rows.get(), isl_space_add_dims(isl_space_from_domain(
                                             Stmt->getDomainSpace().release()),
                                         isl_dim_out, 1)));
      OS << Comma << Words.statement(Stmt) << ": \""
         << notation(Stmt).print(Row) << '"';
    }
    OS << '}';
    for (auto [Name, Form] : drop_begin(LoopForms))
      if (Form ==
          isl_schedule_node_band_member_get_ast_loop_type(Node.get(), Member))
        OS << ", form: " << Name;
    OS << ", body: [\n";
  }
  for (int Child : seq(isl_schedule_node_n_children(Node.get())))
    printOrder(Node.child(Child), Indent);
  while (Loops--)
    OS.indent(Indent -= 2) << "]},\n";
}

void Printer::printVectors() {
  OS << "vectors: [\n";
  for (const TreeNode *Loop : Tree.AllLoops)
    if (const VectorNest *Nest = Loop->Vectors.get())
      OS << formatv(
          "  {{loop: {0}, width: {1}, rows: {2}, vectors: {3}, depth: "
          "{4}, across: {5}, few-rows: {6}, panels: [{7}], pairs: {8}{9}},\n",
          label(Loop), Nest->Width, Nest->Rows, Nest->Vectors, Nest->Depth,
          Nest->Across, Nest->FewRows, Nest->Packed.set_bits(), Nest->Paired,
          Nest->Turned ? ", turned: true" : "");
  OS << "]\n";
}

void Printer::printThreads() {
  auto Labels = [&](auto &&Loops) {
    return join(
        map_range(Loops, [&](const TreeNode *Loop) { return label(Loop); }),
        ", ");
  };
  OS << "threads: ["
     << Labels(
            filter_to_vector(Tree.AllLoops, std::mem_fn(&TreeNode::Parallel)))
     << "]\n";
  if (!M.Env->Teams)
    return;
  OS << "teams: [\n";
  for (const TreeNode *Loop : Tree.AllLoops)
    if (const Team *Threads = Loop->Threads.get()) {
      OS << formatv("  {{loop: {0}, divide: [{1}], unit: {2}, shortest: {3}, "
                    "parts: {4}, least: {5}",
                    label(Loop), Labels(Threads->Divided), Threads->Unit,
                    Threads->Shortest, Threads->Parts, Threads->Least);
      if (Threads->Pivot)
        OS << ", pivot: " << label(Threads->Pivot);
      if (Threads->Slant)
        OS << ", slant: " << *Threads->Slant;
      if (!Threads->Private.empty()) {
        OS << ", private: [";
        interleaveComma(Threads->Private, OS, [&](const ScratchLayout &Copy) {
          OS << Words.array(Copy.Array);
        });
        OS << ']';
      }
      OS << "},\n";
    }
  OS << "]\n";
}

void Printer::printBuffers() {
  OS << "buffers: [\n";
  DenseMap<const ScopArrayInfo *, unsigned> Parts;
  for (const ScratchLayout &Buffer : Tree.Layouts) {
    OS << formatv("  {{array: {0}, part: {1}, scope: {2}, axes: [",
                  Words.array(Buffer.Array), Parts[Buffer.Array]++,
                  Buffer.Scope.size());
    auto Formula = [&](const isl::ast_expr &Expr, ArrayRef<TreeNode *> Scope) {
      return notation(Scope.size())
          .print(toFunction(Expr, iteratorsOf(Scope), M.Params).coalesce());
    };
    interleaveComma(Buffer.Axes, OS, [&](const ScratchLayout::Axis &Axis) {
      OS << formatv("{{subscript: {0}, extent: \"{1}\"", Axis.Subscript,
                    Formula(Axis.Extent, {}));
      if (!Axis.Origin.is_null())
        OS << ", origin: \"" << Formula(Axis.Origin, Buffer.Scope) << '"';
      OS << '}';
    });
    OS << "]},  # on the " << (Buffer.fitsStack() ? "stack\n" : "heap\n");
  }
  OS << "]\n";
}

void Printer::printJams() {
  OS << "jams: [\n";
  for (const TreeNode *Loop : Tree.AllLoops) {
    if (Loop->Jam == 1)
      continue;
    OS << formatv("  {{loop: {0}, by: {1}, skew: {2}, remainder: {3}",
                  label(Loop), Loop->Jam, Loop->Skew, Loop->HasRemainder);
    for (const auto &Child : Loop->Children.front()->Children)
      if (Child->Parting)
        OS << ", part-in: " << label(Child.get());
    OS << "},\n";
  }
  OS << "]\n";
}

void Printer::printStream(const Stream &S, const PlanNode &Loop) {
  const InnerLoop &Body = *Loop.Body;
  OS << "    {write-back: "
     << (!S.WriteBack ? "never"
         : S.Flagged  ? "if-written"
                      : "always")
     << ", accesses: [\n";
  for (auto [Index, Ref] : enumerate(Body.References)) {
    if (&Body.Streams[Ref.StreamIndex] != &S)
      continue;
    const Site &Place = *Body.Sites[Ref.SiteIndex];
    std::optional<AffineList> Element = Place.subscripts(Ref.Access);
    for (Affine &Subscript : *Element)
      for (auto [Level, Shift] : enumerate(Body.Lanes[Ref.LaneIndex]))
        Subscript.Constant += Subscript.dim(Level) * Shift;
    OS << formatv(
        "      {{access: {0}, register: {1}, via: {2}},  # {3} {4} {5}\n",
        Index, Ref.Offset,
        Ref.Early        ? "early-load"
        : Ref.UsesMemory ? "memory"
                         : "register",
        Words.statement(Place.Facts->Stmt), Ref.isWrite() ? "writes" : "reads",
        notation(Loop.Source->depth() + 1)
            .print(Words.array(S.Array), Element));
  }
  if (!S.Seeds.empty())
    OS << "    ], seeds: [\n";
  for (const Seed &Each : S.Seeds)
    OS << formatv("      {{register: {0}, access: {1}, ahead: {2}, clamp: "
                  "{3}},\n",
                  Each.Offset, Each.Reference, Each.Ahead, Each.Clamp);
  OS << "    ]},\n";
}

void Printer::printBody(const PlanNode &Loop,
                        ArrayRef<const TreeNode *> Jammed) {
  const InnerLoop &Body = *Loop.Body;
  OS << "  {loop: " << label(Loop.Source) << ", lanes: {";
  interleaveComma(Jammed, OS, [&](const TreeNode *Outer) {
    OS << label(Outer) << ": " << Outer->Jam;
  });
  OS << formatv("}, lead: {0}, tail: {1}, vectorize: {2}, independent: {3}, "
                "pack: {4}, streams: [\n",
                Body.Lead, Body.Tail, Body.Width > 1, Body.Independent,
                Body.Packed);
  for (const Stream &S : Body.Streams)
    if (S.InRegisters)
      printStream(S, Loop);
  OS << "  ]},\n";
}

void Printer::printBodies(const PlanNode &Node,
                          SmallVector<const TreeNode *> Jammed) {
  if (Node.Kind == PlanNode::Blocks)
    Jammed.push_back(Node.Source);
  if (is_contained(
          {PlanNode::EachLane, PlanNode::PeelBefore, PlanNode::PeelAfter},
          Node.Kind))
    Jammed.clear();
  if (Node.Body && Printed.insert(Node.Body).second)
    printBody(Node, Jammed);
  for (const PlanNode &Child : Node.Children)
    printBodies(Child, Jammed);
}

std::string Printer::inC(const isl::ast_expr &Expr, const TreeNode &At) const {
  isl_ctx *Ctx = M.S.getIslCtx().get();
  isl_id_to_ast_expr *Renamed = isl_id_to_ast_expr_alloc(Ctx, 0);
  auto Rename = [&](isl::id Id, const std::string &Name) {
    Renamed = isl_id_to_ast_expr_set(
        Renamed, Id.release(),
        isl_ast_expr_from_id(isl_id_alloc(Ctx, Name.c_str(), nullptr)));
  };
  for (auto [Index, Name] : enumerate(Words.parameters()))
    Rename(M.Params.get_dim_id(isl::dim::param, Index), Name);
  for (auto [Loop, Name] : zip(At.Loops, generatedCounters(At.depth())))
    Rename(Loop->Iterator, Name);
  if (At.Kind == TreeNode::Statement)
    Rename(Expr.get_op_arg(0).get_id(), Words.statement(At.Place.Facts->Stmt));
  return isl::manage(isl_ast_expr_substitute_ids(Expr.copy(), Renamed))
      .to_C_str();
}

void Printer::printCode(const PlanNode &Node, unsigned Indent) {
  const TreeNode &Source = *Node.Source;
  auto Line = [&]() -> raw_ostream & { return (OS << '#').indent(Indent); };
  auto Header = [&](const TreeNode &Loop) -> raw_ostream & {
    Line() << formatv("{0}: for {1} <= c{2} {3} {4}", label(&Loop),
                      inC(Loop.Lower, Loop), Loop.depth(),
                      Loop.Exclusive ? "<" : "<=", inC(Loop.Upper, Loop));
    if (Loop.Step != 1)
      OS << " in steps of " << Loop.Step;
    return OS << (Loop.Parallel ? " on threads" : "");
  };
  unsigned Inner = Indent + 2;
  switch (Node.Kind) {
  case PlanNode::Sequence:
  case PlanNode::Statement:
    Inner = Indent;
    if (Source.Kind != TreeNode::Statement)
      break;
    Line() << inC(Source.Ast.as<isl::ast_node_user>().expr(), Source);
    if (Node.Children.size() > 1)
      OS << " in " << Node.Children.size() << " lanes";
    OS << '\n';
    return;
  case PlanNode::Guard:
    Line() << "if " << inC(Source.Ast.as<isl::ast_node_if>().cond(), Source);
    if (Node.NumLanes > 1)
      OS << " in every lane";
    else if (Node.FirstLane)
      OS << " in lane " << Node.FirstLane;
    OS << '\n';
    break;
  case PlanNode::EachLane:
    Line() << "lane by lane\n";
    break;
  case PlanNode::Span:
  case PlanNode::Threads:
    Header(Source) << '\n';
    break;
  case PlanNode::PeelBefore:
    Line() << "peeled from the start, lane by lane\n";
    break;
  case PlanNode::PeelAfter:
    Line() << "peeled from the end, lane by lane\n";
    break;
  case PlanNode::Loop:
    Inner = Indent;
    break;
  case PlanNode::Blocks:
    Line() << "in blocks of " << Source.Jam << '\n';
    break;
  case PlanNode::Vectors: {
    const TreeNode &Statement = *Source.Statements.front();
    for (const TreeNode *Loop : drop_begin(Statement.Loops, Source.depth())) {
      Header(*Loop) << (Loop->depth() == Source.Vectors->Lane
                            ? " in vector lanes\n"
                            : "\n");
      Indent += 2;
    }
    return printCode({PlanNode::Statement, Statement}, Indent);
  }
  case PlanNode::Shares:
    Line() << "shared among threads\n";
    break;
  case PlanNode::Remainder:
    Line() << "remainder\n";
  }
  for (const PlanNode &Child : Node.Children) {
    if (Node.Kind == PlanNode::Guard && &Child != Node.Children.data())
      Line() << "else\n";
    printCode(Child, Inner);
  }
}

void Printer::print(StringRef Fingerprint) {
  OS << formatv("# A plan for PollyForward; see plans.md in its manual.\n"
                "version: {0}\nfunction: \"{1}\"\nmodel: {2}\n\n",
                PlanVersion, yaml::escape(M.S.getFunction().getName()),
                Fingerprint);
  printStatements();
  printCheck();
  OS << "\n# A loop runs its statements in the order of these formulas.\n"
        "order: [\n";
  printOrder(M.S.getScheduleTree().root(), 2);
  OS << "]\n\n# The rest is for that order. What is deleted of it is chosen "
        "anew.\n#\n";
  printCode(*Tree.Code, 3);
  printThreads();
  printVectors();
  printBuffers();
  printJams();
  OS << "registers: [\n";
  printBodies(*Tree.Code, {});
  OS << "]\nwindows: {";
  ListSeparator Comma;
  for (auto [Array, Rows] : M.Env->Windows)
    if (Rows)
      OS << Comma << Words.array(Array) << ": " << Rows;
  OS << "}\n";
}

void printPlan(raw_ostream &OS, const LoopTree &Tree, StringRef Fingerprint) {
  assert(Tree.Code && "the plan has no nodes yet");
  Printer(OS, Tree).print(Fingerprint);
}

} // namespace pollyforward

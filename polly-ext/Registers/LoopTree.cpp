//===- LoopTree.cpp - The loops that will really run ----------------------===//

#include "polly-ext/Registers/LoopTree.h"
#include "polly-ext/Analysis/Conflicts.h"
#include "polly-ext/Registers/JamKey.h"
#include "polly-ext/Support/Options.h"
#include "polly/CodeGen/IslAst.h"
#include "isl/ast_build.h"

namespace pollyforward {

Loop *TreeNode::origin() const {
  for (const TreeNode *Inside : Statements) {
    const Site &Place = Inside->Place;
    for (auto [Dim, Counter] : enumerate(Place.Instance.value_or(AffineList())))
      if (Counter.dim(depth()))
        return Place.Facts->Stmt->getLoopForDimension(Dim);
  }
  return nullptr;
}

ArrayRef<std::unique_ptr<TreeNode>> TreeNode::followers() const {
  return ArrayRef(Parent->Children)
      .drop_until([&](const auto &Child) { return Child.get() == this; })
      .drop_front();
}

SmallVector<Lane> lanesOf(ArrayRef<JammedLoop> Jams, unsigned Depth,
                          bool Innermost) {
  SmallVector<Lane> Lanes{Lane(Depth)};
  for (const JammedLoop &Jam : Jams) {
    SmallVector<Lane> Product;
    for (const Lane &Outer : Lanes)
      for (int64_t Copy = 0; Copy < Jam.Factor; ++Copy) {
        Lane &Shift = Product.emplace_back(Outer);
        Shift[Jam.Depth] = Copy;
        if (Innermost)
          Shift.back() -= Copy * Jam.Skew;
      }
    Lanes = std::move(Product);
  }
  return Lanes;
}

/// Leaves the build on a statement's node, where Polly's generator looks.
static isl_ast_node *keepBuild(isl_ast_node *Node, isl_ast_build *Build,
                               void *) {
  using Payload = IslAstInfo::IslAstUserPayload;
  auto Kept = std::make_unique<Payload>();
  Kept->Build = isl::manage_copy(Build);
  isl_id *Id = isl_id_alloc(isl_ast_build_get_ctx(Build), "", Kept.get());
  if (Id)
    Id = isl_id_set_free_user(Id, [](void *User) {
      std::default_delete<Payload>()(static_cast<Payload *>(User));
    });
  if (Id)
    std::ignore = Kept.release();
  return isl_ast_node_set_annotation(Node, Id);
}

std::unique_ptr<LoopTree> LoopTree::build(Model &M) {
  isl_ctx *Ctx = M.S.getIslCtx().get();
  isl::ast_node Ast;
  {
    Budget Limit(Ctx, options::stepBudget());
    isl_options_set_ast_build_atomic_upper_bound(Ctx, true);
    isl_options_set_ast_build_detect_min_max(Ctx, true);
    isl::ast_build Build = isl::manage(isl_ast_build_set_at_each_domain(
        isl::ast_build::from_context(M.Known).release(), keepBuild, nullptr));
    Ast = Build.node_from(M.S.getScheduleTree());
    if (Limit.exceeded() || Ast.is_null())
      return nullptr;
  }
  std::unique_ptr<LoopTree> Tree(new LoopTree(M));
  Tree->Regular = !M.S.getCopyStmtsNum();
  Tree->Root = Tree->convert(Ast, {}, false);
  return Tree;
}

void LoopTree::placeStatement(TreeNode &Node, bool Guarded) {
  isl::ast_expr Call = Node.Ast.as<isl::ast_node_user>().expr();
  auto *Stmt = static_cast<ScopStmt *>(Call.get_op_arg(0).get_id().get_user());
  Node.Statements = {&Node};
  Node.Number = NumStatements++;
  Node.Build = IslAstInfo::getBuild(Node.Ast);
  Site &Place = Node.Place;
  Place.Facts = &M.facts(Stmt);
  Place.Conditional = Guarded;
  Place.Instances = isl::map::from_union_map(Node.Build.get_schedule())
                        .reverse()
                        .flatten_domain()
                        .align_params(M.Params)
                        .intersect_range(Place.Facts->Domain);
  Regular &= isl_map_dim(Place.Instances.get(), isl_dim_in) ==
             static_cast<int>(Node.depth());

  auto Iterators = map_to_vector(
      Node.Loops, [](const TreeNode *Loop) { return Loop->Iterator; });
  AffineList Instance;
  for (unsigned Dim = 0; Dim < Place.Facts->depth(); ++Dim) {
    std::optional<Affine> Counter = linearize(
        Call.get_op_arg(static_cast<int>(Dim) + 1), Iterators, M.Params);
    if (!Counter)
      return;
    Instance.push_back(*Counter);
  }
  Place.Instance = Instance;
}

std::unique_ptr<TreeNode> LoopTree::convert(const isl::ast_node &Ast,
                                            ArrayRef<TreeNode *> Loops,
                                            bool Guarded) {
  isl_ast_node_type Type = isl_ast_node_get_type(Ast.get());
  if (Type == isl_ast_node_mark)
    return convert(Ast.as<isl::ast_node_mark>().node(), Loops, Guarded);
  auto Node = std::make_unique<TreeNode>();
  Node->Ast = Ast;
  Node->Loops.assign(Loops);
  auto Add = [&](const isl::ast_node &Child, ArrayRef<TreeNode *> Around,
                 bool Under) {
    Node->Children.push_back(convert(Child, Around, Under));
    Node->Children.back()->Parent = Node.get();
    append_range(Node->Statements, Node->Children.back()->Statements);
  };
  if (Type == isl_ast_node_user) {
    Node->Kind = TreeNode::Statement;
    placeStatement(*Node, Guarded);
  } else if (Type == isl_ast_node_block) {
    Node->Kind = TreeNode::Block;
    for (const isl::ast_node &Child : Ast.as<isl::ast_node_block>().children())
      Add(Child, Loops, Guarded);
  } else if (Type == isl_ast_node_if) {
    Node->Kind = TreeNode::If;
    auto If = Ast.as<isl::ast_node_if>();
    Add(If.then_node(), Loops, true);
    if (If.has_else_node())
      Add(If.else_node(), Loops, true);
  } else {
    auto For = Ast.as<isl::ast_node_for>();
    Node->Kind = TreeNode::Loop;
    Node->Iterator = For.iterator().get_id();
    Node->Lower = For.init();
    Node->Upper = For.cond().get_op_arg(1);
    Node->Exclusive =
        isl_ast_expr_op_get_type(For.cond().get()) == isl_ast_expr_op_lt;
    Node->Step = For.inc().get_val().num_si();
    AllLoops.push_back(Node.get());
    SmallVector<TreeNode *> Inside(Loops);
    Inside.push_back(Node.get());
    Add(For.body(), Inside, false);
    Node->Innermost = AllLoops.back() == Node.get();
  }
  return Node;
}

/// Whether one subscript shows, without isl, that no later iteration of the
/// loop at \p Depth comes \p To an element that an earlier one had \p From.
static bool neverFollows(const std::optional<AffineList> &From,
                         const std::optional<AffineList> &To, int Depth) {
  return From && To && any_of(zip(*From, *To), [&](const auto &Pair) {
           const auto &[Early, Late] = Pair;
           if (!Early.parallelTo(Late) || Early.lastDim() > Depth)
             return false;
           int64_t Step = Early.dim(Depth),
                   Gap = Early.Constant - Late.Constant;
           return Step ? Gap % Step || Gap / Step < 1 : Gap != 0;
         });
}

std::vector<LoopTree::Carried> LoopTree::carriedBy(const TreeNode &Loop) const {
  std::vector<Carried> Result;
  auto Statements = map_to_vector(
      Loop.Statements, [](const TreeNode *Node) { return Node->Place.Facts; });
  forEachConflict(Statements, [&](const Touch &A, const Touch &B) {
    TreeNode *From = Loop.Statements[A.Statement];
    TreeNode *To = Loop.Statements[B.Statement];
    if (neverFollows(From->Place.subscripts(A.Access),
                     To->Place.subscripts(B.Access),
                     static_cast<int>(Loop.depth())))
      return;
    isl::map Pairs = withDistance(
        conflictingRuns(From->Place.elements(A.Access),
                        To->Place.elements(B.Access), Loop.depth()),
        Loop.depth(), 1, {});
    if (!provedEmpty(Pairs))
      Result.push_back({From, To, Pairs, areReorderable(M, A, B)});
  });
  return Result;
}

InnerLoop LoopTree::bodyOf(const TreeNode &Loop,
                           ArrayRef<JammedLoop> Jams) const {
  DenseSet<const ScopArrayInfo *> Local;
  for (const ScratchLayout &Layout : Layouts)
    if (is_contained(Layout.Scope, &Loop))
      Local.insert(Layout.Array);
  auto Sites = map_to_vector(Loop.Statements,
                             [](const TreeNode *Node) { return &Node->Place; });
  return {M, Sites, Loop.depth() + 1, lanesOf(Jams, Loop.depth() + 1, true),
          Local};
}

PlanOptions LoopTree::planOptions() const {
  PlanOptions Options;
  Options.UseRegisters = M.Steps.runs(Step::Registers);
  return Options;
}

InnerLoop &LoopTree::adopt(const TreeNode &Loop, ArrayRef<JammedLoop> Jams,
                           InnerLoop &&Body) {
  Plans.erase({&Loop, keyOf(Jams)});
  return Plans.try_emplace({&Loop, keyOf(Jams)}, std::move(Body)).first->second;
}

const InnerLoop &LoopTree::planOf(const TreeNode &Loop,
                                  ArrayRef<JammedLoop> Jams, bool Final) {
  auto Found = Plans.find({&Loop, keyOf(Jams)});
  bool New = Found == Plans.end();
  InnerLoop &Body = New ? adopt(Loop, Jams, bodyOf(Loop, Jams)) : Found->second;
  if (New)
    Body.findConflicts();
  else if (!Final)
    return Body;
  PlanOptions Options = planOptions();
  Options.UseRegisters &= Loop.Step == 1;
  Options.Final = Final;
  Body.plan(Options);
  Body.Independent = Loop.Step == 1 && Body.isParallel();
  if (Final && Body.Packed) {
    Body.Packed =
        M.Log.admit(ForwardingAction::onLoop(ActionKind::Pack, Loop.origin()));
    Body.PackRecord = M.Log.lastSerial();
  }
  return Body;
}

} // namespace pollyforward

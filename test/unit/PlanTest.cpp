//===- PlanTest.cpp - The moves, the plan and the verifier ----------------===//
//
// Each test gets the model of one nest, and makes or breaks its plan directly.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Extension.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Plan/Text.h"
#include "polly-ext/Registers/LaneContents.h"
#include "polly-ext/Transform/Moves.h"
#include "polly-ext/Verify/Proof.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"

using namespace pollyforward;

namespace {

/// for (i < n) for (j < 50) A[i + 1][j + 1] = A[i][j + 2] + A[i + 1][j];
constexpr char Nest[] = R"(
target triple = "x86_64-unknown-linux-gnu"
define void @nest(i64 %n, ptr noalias %A) {
entry:
  br label %rows
rows:
  %i = phi i64 [ 0, %entry ], [ %i1, %next ]
  %i1 = add nsw i64 %i, 1
  br label %columns
columns:
  %j = phi i64 [ 0, %rows ], [ %j1, %columns ]
  %j1 = add nsw i64 %j, 1
  %j2 = add nsw i64 %j, 2
  %above = getelementptr inbounds [64 x double], ptr %A, i64 %i, i64 %j2
  %left = getelementptr inbounds [64 x double], ptr %A, i64 %i1, i64 %j
  %here = getelementptr inbounds [64 x double], ptr %A, i64 %i1, i64 %j1
  %x = load double, ptr %above
  %y = load double, ptr %left
  %sum = fadd double %x, %y
  store double %sum, ptr %here
  %more = icmp slt i64 %j1, 50
  br i1 %more, label %columns, label %next
next:
  %again = icmp slt i64 %i1, %n
  br i1 %again, label %rows, label %exit
exit:
  ret void
})";

void withTree(function_ref<void(LoopTree &)> Test) {
  static function_ref<void(LoopTree &)> Pending;
  [[maybe_unused]] static bool Registered = [] {
    registerStep(ExtensionPoint::AfterScheduling, "test", [](Model &M) {
      std::exchange(Pending, nullptr)(*LoopTree::build(M));
    });
    return true;
  }();
  Pending = Test;
  LLVMContext Context;
  SMDiagnostic Error;
  std::unique_ptr<Module> Code = parseAssemblyString(Nest, Error, Context);
  ASSERT_TRUE(Code) << Error.getMessage().str();
  PassBuilder Builder;
  llvmGetPassPluginInfo().RegisterPassBuilderCallbacks(Builder);
  LoopAnalysisManager LAM;
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;
  Builder.registerModuleAnalyses(MAM);
  Builder.registerFunctionAnalyses(FAM);
  Builder.registerLoopAnalyses(LAM);
  Builder.crossRegisterProxies(LAM, FAM, CGAM, MAM);
  FunctionPassManager Passes;
  cantFail(Builder.parsePassPipeline(
      Passes, "polly-forward-custom<sizes;shapes;order;block;registers>"));
  Passes.run(*Code->getFunction("nest"), FAM);
  EXPECT_FALSE(Pending) << "the nest was not modelled";
}

/// Jams the outer loop by four, and returns the span of the inner one in its
/// blocks.
PlanNode &jam(LoopTree &Tree, unsigned Skew) {
  Tree.AllLoops.front()->Jam = 4;
  Tree.AllLoops.front()->Skew = Skew;
  moves::peel(Tree);
  return Tree.Code->Children.front().Children.front();
}

std::vector<PlanNode::NodeKind> partsOf(const PlanNode &Node) {
  auto Kinds = map_range(Node.Children, std::mem_fn(&PlanNode::Kind));
  return {Kinds.begin(), Kinds.end()};
}

/// The counterexample; empty for a proof.
std::string faultOf(const LoopTree &Tree) {
  Verdict Answer = proveCode(Tree, Meaning(Tree.M));
  EXPECT_NE(Answer.Answer, Verdict::Unknown);
  return Answer.Why;
}

void expectFault(const LoopTree &Tree, StringRef Text) {
  std::string Fault = faultOf(Tree);
  EXPECT_TRUE(StringRef(Fault).contains(Text)) << Fault;
}

TEST(Moves, PeelsWhereSkewedLanesDiffer) {
  withTree([](LoopTree &Tree) {
    PlanNode &Inner = jam(Tree, 1);
    EXPECT_EQ(partsOf(*Tree.Code),
              (std::vector{PlanNode::Blocks, PlanNode::Remainder}));
    EXPECT_EQ(partsOf(Inner), (std::vector{PlanNode::PeelBefore, PlanNode::Loop,
                                           PlanNode::PeelAfter}));
    EXPECT_EQ(Inner.Children[1].Body->Lanes.back(), (Lane{3, -3}));
    EXPECT_EQ(partsOf(jam(Tree, 0)), std::vector{PlanNode::Loop});
  });
}

TEST(Moves, JamOverlapsTheChainsWithASkew) {
  withTree([](LoopTree &Tree) {
    moves::jam(Tree);
    EXPECT_GT(Tree.AllLoops.front()->Jam, 1U);
    EXPECT_GT(Tree.AllLoops.front()->Skew, 0U);
    moves::registers(Tree);
    moves::peel(Tree);
    EXPECT_EQ(faultOf(Tree), "");
  });
}

TEST(Moves, ThreadsLeaveADependentLoopAlone) {
  withTree([](LoopTree &Tree) {
    Tree.M.Env->Threads = true;
    moves::threads(Tree);
    EXPECT_FALSE(Tree.AllLoops.front()->Parallel);
    Tree.AllLoops.front()->Parallel = true;
    moves::peel(Tree);
    expectFault(Tree, "on another thread");
  });
}

TEST(Actions, TheTableCarriesUnderThePlansOrder) {
  withTree([](LoopTree &Tree) {
    InnerLoop Body = Tree.bodyOf(*Tree.AllLoops.back(), {});
    Body.findConflicts();
    const StatementFacts &Facts = *Body.Sites.front()->Facts;
    LaneContents Contents(Tree.M, Body, 0, 0);
    auto Decide = [&](unsigned Access, Carrying Policy) {
      return ForwardingAction(
          ActionTable(*Facts.Stmt, Contents, Policy)
              .decide(Facts.Accesses[Access].MA->getAccessValue()));
    };
    EXPECT_EQ(Decide(0, Carrying::Everything).Why, Refusal::NotInMemory);
    EXPECT_EQ(Decide(1, Carrying::Everything).Kind, ActionKind::Carry);
    EXPECT_FALSE(Decide(1, Carrying::Stored).refused());
    EXPECT_EQ(Decide(1, Carrying::Nothing).Why, Refusal::Vectorizes);
  });
}

TEST(Verifier, NamesTheInstancesThatLanesReorder) {
  withTree([](LoopTree &Tree) {
    jam(Tree, 0);
    expectFault(Tree, "S0 at i = 1, j = 0 reads A[1][2] before S0 at i = 0, "
                      "j = 1 writes A[1][2]");
  });
}

TEST(Verifier, RefutesBrokenNodes) {
  withTree([](LoopTree &Tree) {
    jam(Tree, 1);
    EXPECT_EQ(faultOf(Tree), "");
    jam(Tree, 1).Children.pop_back();
    expectFault(Tree, "parts do not add up");
    jam(Tree, 1).LowerVaries = false;
    expectFault(Tree, "parts do not add up");
    jam(Tree, 1).Children[1].Children.front().Children.pop_back();
    expectFault(Tree, "not in every lane");
    auto &Lanes = jam(Tree, 1).Children[1].Children.front().Children;
    std::swap(Lanes[1], Lanes[2]);
    expectFault(Tree, "out of turn");
    jam(Tree, 1).Children[1].Body = &Tree.planOf(*Tree.AllLoops.back(), {});
    expectFault(Tree, "planned for other lanes");
  });
}

TEST(Text, AReadPlanPrintsTheSame) {
  withTree([](LoopTree &Tree) {
    jam(Tree, 2);
    std::string First, Second;
    raw_string_ostream FirstStream(First), SecondStream(Second);
    printPlan(FirstStream, Tree, "hash");
    PlanReader Reader(First, Tree.M, "hash");
    Reader.readOrder();
    Tree.M.S.markAsOptimized();
    std::unique_ptr<LoopTree> Read = LoopTree::build(Tree.M);
    ASSERT_FALSE(makeMoves(*Read, &Reader).refused()) << Reader.File.Error;
    printPlan(SecondStream, *Read, "hash");
    EXPECT_EQ(First, Second);
    EXPECT_EQ(Read->AllLoops.front()->Skew, 2U);
  });
}

TEST(Text, ErrorsKnowTheirLineWhateverItsEnd) {
  for (const char *Text : {"a: 1\n\nb: [\n2, x]\n", "a: 1\r\r  b: [\r\t2, x]",
                           "\xEF\xBB\xBF a: 1\r\n\r\nb: [\r\n2, x]\r\n"}) {
    Document File(Text);
    ASSERT_FALSE(File.failed()) << File.Error;
    for (const Item &Each : File.list(File.root(), "b"))
      File.number(Each, 0, 9);
    EXPECT_EQ(File.ErrorLine, 4U);
  }
  EXPECT_TRUE(Document("a: " + std::string(100000, '[')).failed());
}

} // namespace

//===- ReadLoops.cpp - Reading what a plan does with its loops ------------===//

#include "isl-utils/Expressions.h"
#include "polly-ext/Analysis/Subnormals.h"
#include "polly-ext/Model/Environment.h"
#include "polly-ext/Plan/Team.h"
#include "polly-ext/Plan/Text.h"
#include "polly-ext/Support/Options.h"
#include "polly-ext/Vectors/VectorNest.h"

namespace pollyforward {

/// Bounds on the code that a text may ask for.
constexpr int64_t MaxLanes = 64, MaxSkew = 64, MaxDistance = 256;
constexpr char Stale[] = "; after a change above, delete this entry to have it "
                         "chosen anew";
constexpr char NoThreads[] =
    "threads need -polly-parallel, and a nest that allows them";

TreeNode *PlanReader::loop(const Item &At, StringRef Name, LoopTree &Tree) {
  StringRef Digits = Name;
  size_t Index = 0;
  if (!Digits.consume_front("L") || Digits.getAsInteger(10, Index) ||
      Index >= Tree.AllLoops.size())
    File.fail(At, "the order gives no loop '" + Name + "'" + Stale);
  return File.failed() ? nullptr : Tree.AllLoops[Index];
}

void PlanReader::readThreads(LoopTree &Tree) {
  for (const Item &Each : File.list(File.root(), "threads")) {
    if (!M.Env->Threads)
      File.fail(Each, NoThreads);
    if (TreeNode *Loop = loop(Each, File.word(Each), Tree)) {
      Loop->Parallel = true;
      Lines[Loop] = Each.Line;
    }
  }
}

void PlanReader::readTeams(LoopTree &Tree) {
  for (const Item &Entry : File.list(File.root(), "teams")) {
    File.allowKeys(Entry, {"loop", "divide", "unit", "shortest", "parts",
                           "least", "pivot", "slant", "private"});
    if (!(M.Env->Threads || M.Env->Teams) || !Tree.Regular)
      File.fail(Entry, NoThreads);
    TreeNode *Top = loop(Entry, File.word(File.entry(Entry, "loop")), Tree);
    SmallVector<const TreeNode *> Divided;
    for (const Item &Each : File.list(Entry, "divide"))
      Divided.push_back(loop(Each, File.word(Each), Tree));
    if (File.failed())
      return;
    if (Top->startsThreads() || (!Top->Vectors && vectorNestAround(*Top)) ||
        any_of(Divided, [&](const TreeNode *Loop) {
          return Loop != Top && !is_contained(Loop->Loops, Top);
        }))
      return File.fail(Entry,
                       "threads start once at a loop, not inside a vector "
                       "nest, and divide only loops from there on");
    Budget Limit(M.S.getIslCtx(), options::stepBudget());
    auto Threads = std::make_shared<Team>(*Top, Divided, M);
    if (!Threads->isComplete())
      return File.fail(Entry, "the busiest statement has no divided loop whose "
                              "range isl can find");
    for (const Item &Each : File.list(Entry, "private"))
      if (const ScopArrayInfo *Array = array(Each, File.word(Each));
          Array && (!canHaveCopies(Array, M) || Threads->isPrivate(Array) ||
                    !Threads->makePrivate(*Top, Array, M)))
        return File.fail(Each,
                         "a private array is one of the source with one "
                         "bounded subscript, named once, and needs the heap");
    Threads->Unit = File.number(Entry, "unit", 1, 1 << 20, 1);
    Threads->Shortest = File.number(Entry, "shortest", 1, 1 << 20, 1);
    Threads->Parts = File.number(Entry, "parts", 1, 64, 1);
    Threads->Least = File.number(Entry, "least", 0, 1 << 30, 0);
    if (const Item *Pivot = Entry.find("pivot"))
      Threads->Pivot = loop(*Pivot, File.word(*Pivot), Tree);
    if (const Item *Slant = Entry.find("slant"))
      Threads->Slant = File.number(*Slant, 0, 64);
    Lines[Threads.get()] = Entry.Line;
    Top->Threads = Threads;
  }
}

void PlanReader::readAxis(const Item &Entry, ScratchLayout &Buffer,
                          ArrayRef<ScratchLayout::Axis> Chosen) {
  File.allowKeys(Entry, {"subscript", "extent", "origin"});
  ScratchLayout::Axis Axis;
  Axis.Subscript = File.number(File.entry(Entry, "subscript"), 0,
                               Buffer.Array->getNumberOfDimensions() - 1);
  const auto *Same = find_if(Chosen, [&](const auto &Each) {
    return Each.Subscript == Axis.Subscript;
  });
  auto Read = [&](const Item &At, isl::ast_expr ScratchLayout::Axis::*Field,
                  ArrayRef<TreeNode *> Scope) {
    isl::pw_aff Value = function(At, notation(Scope.size()));
    if (File.failed())
      return;
    if (!provedSubset(isl::set::universe(Value.domain().space()),
                      Value.domain()))
      return File.fail(At, "the cases of the formula leave a gap");
    // One function has many expressions; an unedited one keeps its own.
    SmallVector<isl::id> Iterators = iteratorsOf(Scope);
    if (Same != Chosen.end() && !(Same->*Field).is_null())
      if (isl::pw_aff Old = toFunction(Same->*Field, Iterators, M.Params);
          !Old.is_null() && Old.is_equal(Value).is_true())
        Axis.*Field = Same->*Field;
    if ((Axis.*Field).is_null())
      Axis.*Field = toExpression(Value, Iterators);
  };
  Read(File.entry(Entry, "extent"), &ScratchLayout::Axis::Extent, {});
  if (const Item *Origin = Entry.find("origin"))
    Read(*Origin, &ScratchLayout::Axis::Origin, Buffer.Scope);
  if (File.failed())
    return;
  Buffer.Axes.push_back(Axis);
  std::optional<Affine> Extent = linearize(Axis.Extent, {}, M.Params);
  if (Buffer.Elements && Extent && Extent->isConstant() && Extent->Constant > 0)
    Buffer.Elements =
        std::min<int64_t>(*Buffer.Elements * Extent->Constant, INT32_MAX);
  else
    Buffer.Elements.reset();
}

void PlanReader::readBuffers(LoopTree &Tree) {
  for (const Item &Entry : File.list(File.root(), "buffers")) {
    File.allowKeys(Entry, {"array", "part", "scope", "axes"});
    const ScopArrayInfo *Array =
        array(Entry, File.word(File.entry(Entry, "array")));
    int64_t Part = File.number(Entry, "part", 0, INT32_MAX, 0);
    auto Buffer = find_if(Tree.Layouts, [&](const ScratchLayout &Each) {
      return Each.Array == Array && !Part--;
    });
    if (Buffer == Tree.Layouts.end())
      File.fail(Entry, Twine("the order needs no such buffer") + Stale);
    else if (!Lines.try_emplace(&*Buffer, Entry.Line).second)
      File.fail(Entry, "the buffer is given twice");
    if (File.failed())
      return;
    ArrayRef<TreeNode *> Around = Buffer->Users.front()->Loops;
    Buffer->Scope.assign(Around.take_front(File.number(
        File.entry(Entry, "scope"), 0, static_cast<int64_t>(Around.size()))));
    auto Chosen = std::exchange(Buffer->Axes, {});
    Buffer->Elements = 1;
    for (const Item &Axis : File.list(File.entry(Entry, "axes")))
      readAxis(Axis, *Buffer, Chosen);
  }
}

void PlanReader::readJams(LoopTree &Tree) {
  for (const Item &Entry : File.list(File.root(), "jams")) {
    File.allowKeys(Entry, {"loop", "by", "skew", "remainder", "part-in"});
    TreeNode *Loop = loop(Entry, File.word(File.entry(Entry, "loop")), Tree);
    if (!Loop)
      return;
    if (any_of(Loop->Statements, [](const TreeNode *Statement) {
          return vectorNestAround(*Statement);
        }))
      File.fail(Entry,
                "a loop in a vector nest, or around one, cannot be jammed");
    if (!Lines.try_emplace(Loop, Entry.Line).second)
      File.fail(Entry, "the loop is already jammed, or on threads");
    if (Loop->Innermost || !Tree.Regular)
      File.fail(Entry, "only a loop around other loops can be jammed");
    Loop->Jam = File.number(File.entry(Entry, "by"), 1, MaxLanes);
    Loop->Skew = File.number(Entry, "skew", 0, MaxSkew, 0);
    Loop->HasRemainder = File.flag(Entry, "remainder", true);
    if (const Item *Name = Entry.find("part-in"))
      if (TreeNode *Inner = loop(*Name, File.word(*Name), Tree)) {
        if (Inner->Parent->Kind != TreeNode::Block ||
            Inner->Parent->Parent != Loop || Inner->Parallel)
          File.fail(*Name, "lanes can part only in one of several pieces of "
                           "the jammed loop's own body");
        Inner->Parting = true;
      }
    for (const TreeNode *Statement : Loop->Statements) {
      int64_t Lanes = 1;
      for (const TreeNode *Around : Statement->Loops) {
        Lanes = std::min(Lanes * Around->Jam, MaxLanes + 1);
        if (Around->Parallel && Around->depth() > Loop->depth())
          File.fail(Entry, "a loop around threads cannot be jammed");
      }
      if (Lanes > MaxLanes)
        File.fail(Entry, formatv("there are more than {0} lanes", MaxLanes));
    }
  }
}

void PlanReader::readStream(const Item &Entry, InnerLoop &Body) {
  File.allowKeys(Entry, {"write-back", "accesses", "seeds"});
  Stream *S = nullptr;
  auto Access = [&](const Item &At) -> Reference * {
    size_t Index = File.number(File.entry(At, "access"), 0, INT32_MAX);
    if (Index >= Body.References.size())
      File.fail(At, formatv("the loop has {0} accesses{1}",
                            Body.References.size(), Stale));
    if (File.failed())
      return nullptr;
    Stream *Own = &Body.Streams[Body.References[Index].StreamIndex];
    if ((S && S != Own) || !Own->Subscripts || Own->Local)
      File.fail(At, formatv("access {0} does not belong to this stream{1}",
                            Index, Stale));
    S = Own;
    return File.failed() ? nullptr : &Body.References[Index];
  };
  auto Register = [&](const Item &At) {
    return File.number(File.entry(At, "register"), -(1 << 30), 1 << 30);
  };
  ArrayRef<Item> Accesses = File.list(File.entry(Entry, "accesses"));
  for (const Item &Each : Accesses) {
    File.allowKeys(Each, {"access", "register", "via"});
    Reference *Ref = Access(Each);
    if (!Ref)
      return;
    if (!Lines.try_emplace(Ref, Each.Line).second)
      File.fail(Each, "the access is given twice");
    Ref->Offset = Register(Each);
    StringRef Via = File.word(File.entry(Each, "via"));
    File.choice(File.entry(Each, "via"), {"memory", "register", "early-load"});
    Ref->UsesMemory = Via != "register";
    Ref->Early = Via == "early-load";
  }
  if (!S || Accesses.size() != S->References.size())
    return File.fail(Entry, Twine("a stream lists all its accesses") + Stale);
  Lines[S] = Entry.Line;
  S->InRegisters = true;
  if (const Item *When = Entry.find("write-back")) {
    File.choice(*When, {"never", "always", "if-written"});
    S->WriteBack = When->Text != "never";
    S->Flagged = When->Text == "if-written";
  }
  for (const Item &Each : File.list(Entry, "seeds")) {
    File.allowKeys(Each, {"register", "access", "ahead", "clamp"});
    if (S->Seeds.size() == MaxDistance)
      File.fail(Each, formatv("there are more than {0} seeds", MaxDistance));
    if (const Reference *Ref = Access(Each))
      S->Seeds.push_back({static_cast<unsigned>(Ref - Body.References.data()),
                          Register(Each),
                          File.number(Each, "ahead", 0, MaxDistance, 0),
                          File.flag(Each, "clamp", false)});
  }
}

void PlanReader::readRegisters(LoopTree &Tree) {
  for (const Item &Entry : File.list(File.root(), "registers")) {
    File.allowKeys(Entry, {"loop", "lanes", "lead", "tail", "vectorize",
                           "independent", "pack", "streams"});
    TreeNode *Loop = loop(Entry, File.word(File.entry(Entry, "loop")), Tree);
    if (Loop && (!Loop->Innermost || Loop->Parallel || !Tree.Regular))
      File.fail(Entry, Twine("only an innermost loop has registers") + Stale);
    if (Loop && vectorNestAround(*Loop))
      File.fail(Entry, Twine("a vector nest has no such registers") + Stale);
    SmallVector<JammedLoop, 2> Jams;
    for (const Item &Each : File.table(File.entry(Entry, "lanes")))
      if (TreeNode *Outer = loop(Each, Each.Key, Tree)) {
        if (!is_contained(Loop->Loops, Outer) ||
            Outer->Jam != File.number(Each, 2, MaxLanes))
          File.fail(Each, "no loop " + Each.Key + " around it is jammed by " +
                              Each.Text + Stale);
        Jams.push_back({Outer->depth(), Outer->Jam, Outer->Skew});
      }
    if (File.failed())
      return;
    sort(Jams, [](auto &A, auto &B) { return A.Depth < B.Depth; });
    InnerLoop &Body = Tree.adopt(*Loop, Jams, Tree.bodyOf(*Loop, Jams));
    if (!Lines.try_emplace(&Body, Entry.Line).second)
      return File.fail(Entry, "the loop is given twice with these lanes");
    Body.Lead = File.number(Entry, "lead", 0, MaxDistance, 0);
    Body.Tail = File.number(Entry, "tail", 0, MaxDistance, 0);
    // LLVM chooses the width.
    Body.Width = File.flag(Entry, "vectorize", false) ? 2 : 1;
    Body.Independent = File.flag(Entry, "independent", false);
    Body.Packed = File.flag(Entry, "pack", false);
    if (Body.Packed && any_of(Body.Sites, [&](const Site *Place) {
          return vectorsMayFlush(*Place->Facts, M.Target);
        }))
      File.fail(Entry, "this target's vectors take subnormal numbers for zero");
    if (Body.Packed) {
      M.Log.record(ForwardingAction::onLoop(ActionKind::Pack, Loop->origin()));
      Body.PackRecord = M.Log.lastSerial();
    }
    for (const Item &Each : File.list(Entry, "streams"))
      readStream(Each, Body);
  }
}

void PlanReader::readWindows(LoopTree &) {
  const Item &Windows = File.entry(File.root(), "windows");
  Lines[&M.Env->Windows] = Windows.Line;
  for (auto &[Array, Rows] : M.Env->Windows)
    Rows = 0;
  for (const Item &Each : File.table(Windows)) {
    const ScopArrayInfo *Array = array(Each, Each.Key);
    int64_t Rows = File.number(Each, 1, 1 << 30);
    if (!isPowerOf2_64(Rows))
      File.fail(Each, "a window has a power of two as its number of rows");
    // That nothing reads it after the nest is a fact about the function.
    if (!M.Env->Windows.contains(Array))
      File.fail(Each, "'" + Each.Key + "' is not known to be a temporary");
    if (!File.failed())
      M.Env->Windows[Array] = Rows;
  }
}

} // namespace pollyforward

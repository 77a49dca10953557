//===- Rows.cpp - Inspecting tables of row pointers -----------------------===//
//
// The rows that are written are listed and sorted, which is nearly linear for
// rows in the order of their allocation. Other ranges are searched in the list.
// An entry of a table that the nest skips may be undefined, so each is frozen.
//
//===----------------------------------------------------------------------===//

#include "polly-ext/Lift/Rows.h"
#include "polly-ext/Model/Gate.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/Support/SourceMgr.h"

namespace pollyforward {

constexpr char ListRows[] = R"(
define ptr @f(ptr %list, ptr %table, i64 %stride, i64 %count, i64 %first, i64 %end) {
entry:
  br label %test
test:
  %i = phi i64 [0, %entry], [%next, %row]
  %out = getelementptr [2 x i64], ptr %list, i64 %i
  %more = icmp slt i64 %i, %count
  br i1 %more, label %row, label %done
row:
  %offset = mul i64 %i, %stride
  %at = getelementptr i8, ptr %table, i64 %offset
  %pointer = load ptr, ptr %at, align 1
  %defined = freeze ptr %pointer
  %address = ptrtoint ptr %defined to i64
  %low = add i64 %address, %first
  %high = add i64 %address, %end
  store i64 %low, ptr %out
  %out.high = getelementptr i64, ptr %out, i64 1
  store i64 %high, ptr %out.high
  %next = add i64 %i, 1
  br label %test
done:
  ret ptr %out
})";

/// Shell's sort, with the gap shrinking to five elevenths.
constexpr char SortApart[] = R"(
define i1 @f(ptr %list, i64 %count) {
entry:
  br label %scan
scan:
  %k = phi i64 [1, %entry], [%k.next, %pair], [1, %round]
  %sorted = phi i1 [false, %entry], [%sorted, %pair], [true, %round]
  %left = icmp slt i64 %k, %count
  br i1 %left, label %pair, label %apart
pair:
  %this = getelementptr [2 x i64], ptr %list, i64 %k
  %this.low = load i64, ptr %this
  %before = getelementptr i64, ptr %this, i64 -1
  %before.high = load i64, ptr %before
  %k.next = add i64 %k, 1
  %ordered = icmp sle i64 %before.high, %this.low
  br i1 %ordered, label %scan, label %disorder
apart:
  ret i1 true
disorder:
  br i1 %sorted, label %overlap, label %round
overlap:
  ret i1 false
round:
  %old = phi i64 [%count, %disorder], [%gap, %take]
  %last = icmp sle i64 %old, 1
  br i1 %last, label %scan, label %shrink
shrink:
  %scaled = mul i64 %old, 5
  %smaller = udiv i64 %scaled, 11
  %gap = or i64 %smaller, 1
  br label %take
take:
  %i = phi i64 [%gap, %shrink], [%i.next, %place]
  %more = icmp slt i64 %i, %count
  br i1 %more, label %lift, label %round
lift:
  %from = getelementptr [2 x i64], ptr %list, i64 %i
  %key = load i64, ptr %from
  %from.high = getelementptr i64, ptr %from, i64 1
  %key.high = load i64, ptr %from.high
  br label %sink
sink:
  %j = phi i64 [%i, %lift], [%j.next, %move]
  %hole = getelementptr [2 x i64], ptr %list, i64 %j
  %hole.high = getelementptr i64, ptr %hole, i64 1
  %j.next = sub i64 %j, %gap
  %inside = icmp sge i64 %j.next, 0
  br i1 %inside, label %compare, label %place
compare:
  %other = getelementptr [2 x i64], ptr %list, i64 %j.next
  %other.low = load i64, ptr %other
  %greater = icmp sgt i64 %other.low, %key
  br i1 %greater, label %move, label %place
move:
  %other.end = getelementptr i64, ptr %other, i64 1
  %other.high = load i64, ptr %other.end
  store i64 %other.low, ptr %hole
  store i64 %other.high, ptr %hole.high
  br label %sink
place:
  store i64 %key, ptr %hole
  store i64 %key.high, ptr %hole.high
  %i.next = add i64 %i, 1
  br label %take
})";

/// For each row, finds the first listed range that ends after it starts.
constexpr char Misses[] = R"(
define i1 @f(ptr %list, i64 %listed, ptr %table, i64 %stride, i64 %count, i64 %first, i64 %end) {
entry:
  br label %test
test:
  %i = phi i64 [0, %entry], [%next, %found], [%next, %compare]
  %more = icmp slt i64 %i, %count
  br i1 %more, label %row, label %done
row:
  %offset = mul i64 %i, %stride
  %at = getelementptr i8, ptr %table, i64 %offset
  %pointer = load ptr, ptr %at, align 1
  %defined = freeze ptr %pointer
  %address = ptrtoint ptr %defined to i64
  %low = add i64 %address, %first
  %high = add i64 %address, %end
  %next = add i64 %i, 1
  br label %search
search:
  %from = phi i64 [0, %row], [%from.next, %halve]
  %to = phi i64 [%listed, %row], [%to.next, %halve]
  %open = icmp slt i64 %from, %to
  br i1 %open, label %halve, label %found
halve:
  %sum = add i64 %from, %to
  %middle = lshr i64 %sum, 1
  %middle.at = getelementptr [2 x i64], ptr %list, i64 %middle, i64 1
  %middle.high = load i64, ptr %middle.at
  %ended = icmp sle i64 %middle.high, %low
  %after = add i64 %middle, 1
  %from.next = select i1 %ended, i64 %after, i64 %from
  %to.next = select i1 %ended, i64 %to, i64 %middle
  br label %search
found:
  %none = icmp sge i64 %from, %listed
  br i1 %none, label %test, label %compare
compare:
  %near = getelementptr [2 x i64], ptr %list, i64 %from
  %near.low = load i64, ptr %near
  %clear = icmp sle i64 %high, %near.low
  br i1 %clear, label %test, label %done
done:
  %result = phi i1 [true, %test], [false, %compare]
  ret i1 %result
})";

/// Calls the module's own copy of the function in \p Source.
static Value *call(IRBuilderBase &Builder, const Twine &Name, StringRef Source,
                   ArrayRef<Value *> Arguments) {
  Function &Caller = *Builder.GetInsertBlock()->getParent();
  Module &M = *Caller.getParent();
  std::string Full = ("polly-forward." + Name).str();
  Function *Callee = M.getFunction(Full);
  if (!Callee) {
    LLVMContext &Context = M.getContext();
    bool Discarded = Context.shouldDiscardValueNames();
    Context.setDiscardValueNames(false);
    SMDiagnostic Error;
    std::unique_ptr<Module> Parsed =
        parseAssemblyString(Source, Error, Context);
    assert(Parsed && "the routine is not valid IR");
    Callee = Function::createWithDefaultAttr(Parsed->begin()->getFunctionType(),
                                             GlobalValue::InternalLinkage, 0,
                                             Full, &M);
    Callee->splice(Callee->end(), &*Parsed->begin());
    for (auto [Old, New] : zip(Parsed->begin()->args(), Callee->args()))
      Old.replaceAllUsesWith(&New);
    Context.setDiscardValueNames(Discarded);
    for (Attribute Each : Caller.getAttributes().getFnAttrs())
      if (isInherited(Each) && !(Each.isStringAttribute() &&
                                 Each.getKindAsString().starts_with("target-")))
        Callee->addFnAttr(Each);
    Callee->addFnAttr(Attribute::NoCallback);
    Callee->addFnAttr(Attribute::NoInline);
    Callee->addFnAttr(PollySkipFnAttr);
  }
  return Builder.CreateCall(Callee, Arguments);
}

Value *emitListRows(IRBuilderBase &Builder, Value *List,
                    const RowRanges &Rows) {
  return call(
      Builder, "list-rows", ListRows,
      {List, Rows.Table, Rows.Stride, Rows.Count, Rows.First, Rows.End});
}

Value *emitSortApart(IRBuilderBase &Builder, Value *List, Value *Count) {
  return call(Builder, "sort-apart", SortApart, {List, Count});
}

Value *emitMisses(IRBuilderBase &Builder, Value *List, Value *Count,
                  const RowRanges &Rows) {
  return call(
      Builder, "misses", Misses,
      {List, Count, Rows.Table, Rows.Stride, Rows.Count, Rows.First, Rows.End});
}

} // namespace pollyforward

//===- ReadOrder.cpp - Reading a plan's names, check and order ------------===//

#include "polly-ext/Model/Environment.h"
#include "polly-ext/Plan/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "isl/schedule_node.h"

namespace pollyforward {

/// isl operations for reading one formula, or the whole order.
constexpr unsigned long ReadingBudget = 5'000'000;
/// The proof is in exact integers and the code in 64 bits. With these bounds on
/// the numbers of an order, sizes of 2^40 leave room.
constexpr uint64_t MaxFactor = 1 << 12, MaxConstant = uint64_t{1} << 40;

/// \p Formula is as isl prints it, with each factor before its variable.
static void requireSmallNumbers(StringRef Formula, const Item &At,
                                Document &File) {
  auto InWord = [](char C) { return isAlnum(C) || C == '_'; };
  while (!(Formula = Formula.drop_until(InWord)).empty()) {
    StringRef Word = Formula.take_while(InWord);
    StringRef Digits = Word.take_while(isDigit);
    Formula = Formula.drop_front(Word.size());
    bool Factor = Digits != Word || Formula.starts_with("*");
    uint64_t Number = 0;
    if (!Digits.empty() && (Digits.getAsInteger(10, Number) ||
                            Number > (Factor ? MaxFactor : MaxConstant)))
      File.fail(At, "the number " + Digits + " might make a counter overflow");
  }
}

PlanReader::PlanReader(StringRef Text, Model &M, StringRef Fingerprint)
    : File(Text), M(M), Own(M) {
  const Item &Root = File.root();
  if (const Item &Version = File.entry(Root, "version");
      File.word(Version) != itostr(PlanVersion))
    File.fail(Version, formatv("the plan has version '{0}', and this plugin "
                               "reads version {1}",
                               Version.Text, PlanVersion));
  File.allowKeys(Root, {"version", "function", "model", "parameters", "arrays",
                        "statements", "check", "apart", "worthwhile", "order",
                        "vectors", "threads", "teams", "buffers", "jams",
                        "registers", "windows"});
  StringRef Function = M.S.getFunction().getName();
  if (const Item &For = File.entry(Root, "function");
      File.word(For) != Function)
    File.fail(For, "the plan is for other code: for function '" + For.Text +
                       "', not '" + Function + "'");
  if (const Item &For = File.entry(Root, "model");
      File.word(For) != Fingerprint)
    File.fail(For, "the plan is for other code: the nest or the options have "
                   "changed since it was exported");

  Parameters =
      readNames(File.entry(Root, "parameters"), Own.parameters().size(), {});
  Arrays = readNames(File.entry(Root, "arrays"), Own.arrays().size(), {});
  const Item &Statements = File.entry(Root, "statements");
  for (const Item &Each : File.table(Statements))
    statement(Each, Each.Key);
  for (ScopStmt *Stmt : Own.statements()) {
    M.facts(Stmt);
    Counters[Stmt] = readNames(File.entry(Statements, Own.statement(Stmt)),
                               depthOf(Stmt), Parameters);
  }
}

NameList PlanReader::readNames(const Item &List, size_t Count,
                               ArrayRef<std::string> Taken) {
  NameList Found;
  for (const Item &Each : File.list(List)) {
    if (!isIdentifier(File.word(Each)) || is_contained(Found, Each.Text) ||
        is_contained(Taken, Each.Text))
      File.fail(Each, "'" + Each.Text + "' is not a free name");
    Found.push_back(Each.Text);
  }
  if (Found.size() != Count)
    File.fail(List, formatv("'{0}' has {1} names, and the code has {2}",
                            List.Key, Found.size(), Count));
  return Found;
}

ScopStmt *PlanReader::statement(const Item &At, StringRef Name) {
  for (ScopStmt *Stmt : Own.statements())
    if (Own.statement(Stmt) == Name)
      return File.failed() ? nullptr : Stmt;
  File.fail(At, "there is no statement '" + Name + "'");
  return nullptr;
}

const ScopArrayInfo *PlanReader::array(const Item &At, StringRef Name) {
  const auto *Found = find(Arrays, Name);
  if (Found == Arrays.end())
    File.fail(At, "there is no array '" + Name + "'");
  return File.failed() ? nullptr : Own.arrays()[Found - Arrays.begin()];
}

Notation PlanReader::notation(ScopStmt *Stmt) const {
  return {M.facts(Stmt).Domain.space(), Parameters, Counters.at(Stmt)};
}

Notation PlanReader::notation(unsigned Depth) const {
  return {M.Params.set_from_params().add_dims(isl::dim::set, Depth), Parameters,
          generatedCounters(Depth)};
}

isl::set PlanReader::condition(const Item &At, const Notation &Words) {
  Budget Limit(M.S.getIslCtx(), ReadingBudget);
  StringRef Text = File.word(At);
  isl::set Set = File.failed() ? isl::set() : Words.parseSet(Text);
  if (Set.is_null())
    File.fail(At, "'" + Text + "' is not an affine condition on " +
                      Words.variables());
  return Set;
}

isl::pw_aff PlanReader::function(const Item &At, const Notation &Words) {
  Budget Limit(M.S.getIslCtx(), ReadingBudget);
  StringRef Text = File.word(At);
  isl::pw_aff Value = File.failed() ? isl::pw_aff() : Words.parseFunction(Text);
  if (Value.is_null())
    File.fail(At, "'" + Text + "' is not an affine integer formula in " +
                      Words.variables());
  return Value;
}

void PlanReader::readCheck() {
  const Item &List = File.entry(File.root(), "check");
  Lines[&M.Check] = List.Line;
  isl::set Check = isl::set::universe(M.Params);
  for (const Item &Each : File.list(List))
    if (isl::set Part = condition(Each, notation(0U)); !Part.is_null())
      Check = Check.intersect(Part.params());
  if (File.failed())
    return;
  // The spelling of a set decides the order of its tests, and isl respells what
  // it compares. So an unedited check is compared through a copy, and kept.
  Notation Words = notation(0U);
  isl::set Copy = Words.parseSet(
      Words.print(isl::manage(isl_set_from_params(M.Check.copy()))));
  if (!Check.is_equal(Copy.params()).is_true())
    M.Check = Check.coalesce();
}

void PlanReader::readApart(const Item &List) {
  Lines[&M.MayOverlap] = List.Line;
  std::vector<ArrayPair> Known = arraysKeptApart(M), Kept;
  for (const Item &Each : File.list(List)) {
    ArrayRef<Item> Two = File.list(Each);
    if (Two.size() != 2)
      return File.fail(Each, "expected two arrays");
    const ScopArrayInfo *A = array(Each, File.word(Two[0]));
    const ScopArrayInfo *B = array(Each, File.word(Two[1]));
    if (!is_contained(Known, ArrayPair(A, B)) &&
        !is_contained(Known, ArrayPair(B, A)))
      File.fail(Each, "these arrays need no check");
    append_values(Kept, ArrayPair(A, B), ArrayPair(B, A));
  }
  for (size_t Index : reverse(seq(Known.size())))
    if (!is_contained(Kept, Known[Index]))
      M.Env->Apart.erase(M.Env->Apart.begin() + static_cast<ptrdiff_t>(Index));
}

void PlanReader::readWorthwhile(LoopTree &) {
  M.Env->Worthwhile.clear();
  for (const Item &Each : File.list(File.root(), "worthwhile")) {
    File.allowKeys(Each, {"product", "least", "period"});
    LeastProduct Condition{{},
                           File.number(File.entry(Each, "least"), 0, 1 << 30)};
    if (const Item *Period = Each.find("period")) {
      Condition.Period = File.number(*Period, 1, 1 << 30);
      if (!isPowerOf2_64(Condition.Period))
        File.fail(*Period, "a period is a power of two");
    }
    for (const Item &Factor : File.list(File.entry(Each, "product"))) {
      isl::pw_aff Value = function(Factor, notation(0U));
      if (File.failed())
        return;
      if (auto Plain = linearize(isl::map::from_pw_aff(Value), M.Params))
        Condition.Factors.push_back(Plain->front());
      else
        File.fail(Factor, "a factor has no division and no cases");
    }
    M.Env->Worthwhile.push_back(Condition);
  }
}

/// { Stmt[] } that an entry of the order runs, if they are in their domains.
isl::union_set PlanReader::readInstances(const Item &Entry) {
  isl::union_set All = isl::union_set::empty(M.S.getIslCtx());
  if (Entry.Kind == Item::Word || Entry.find("run")) {
    if (Entry.Kind == Item::Table)
      File.allowKeys(Entry, {"run", "where"});
    const Item &Name = Entry.Kind == Item::Word ? Entry : *Entry.find("run");
    ScopStmt *Stmt = statement(Name, File.word(Name));
    if (!Stmt)
      return All;
    const Item *Where = Entry.find("where");
    isl::set Part = Where ? condition(*Where, notation(Stmt))
                          : isl::set::universe(M.facts(Stmt).Domain.space());
    if (Where && !Part.is_null())
      requireSmallNumbers(notation(Stmt).print(Part), *Where, File);
    return Part.is_null() ? All : isl::union_set(Part);
  }
  File.allowKeys(Entry, {"loop", "form", "body"});
  const Item &Body = File.entry(Entry, "body");
  if (File.list(Body).empty())
    File.fail(Body, "the loop has no statement");
  for (const Item &Each : File.list(Body))
    All = All.unite(readInstances(Each));
  return All.coalesce();
}

isl::schedule_node PlanReader::readLoop(isl::schedule_node Node,
                                        const Item &Entry) {
  const Item &Rows = File.entry(Entry, "loop");
  isl::union_pw_aff Counter = isl::union_pw_aff::empty(M.Params);
  isl::union_set Inside = readInstances(Entry);
  for (const Item &Row : File.table(Rows))
    if (ScopStmt *Stmt = statement(Row, Row.Key))
      if (isl::pw_aff Value = function(Row, notation(Stmt)); !Value.is_null()) {
        requireSmallNumbers(notation(Stmt).print(Value), Row, File);
        Counter = Counter.union_add(Value);
      }
  for (ScopStmt *Stmt : Own.statements())
    if (!Rows.find(Own.statement(Stmt)) &&
        !provedEmpty(Inside.extract_set(Stmt->getDomainSpace())))
      File.fail(Rows, "the loop has no formula for " + Own.statement(Stmt));
  const Item *Form = Entry.find("form");
  unsigned Chosen =
      Form ? File.choice(*Form,
                         to_vector_of<StringRef>(make_first_range(LoopForms)))
           : 0;
  if (File.failed())
    return Node;
  Node = isl::manage(isl_schedule_node_band_member_set_ast_loop_type(
      Node.insert_partial_schedule(isl::multi_union_pw_aff(Counter)).release(),
      0, LoopForms[Chosen].second));
  return readEntries(Node.child(0), Entry.find("body")->Items).parent();
}

/// \p Node is a leaf that the instances of \p List, and no others, reach.
isl::schedule_node PlanReader::readEntries(isl::schedule_node Node,
                                           ArrayRef<Item> List) {
  if (List.size() == 1)
    return List.front().find("body") ? readLoop(Node, List.front()) : Node;
  isl::union_set_list Filters(M.S.getIslCtx(), static_cast<int>(List.size()));
  for (const Item &Each : List)
    Filters = Filters.add(readInstances(Each));
  Node = Node.insert_sequence(Filters);
  for (auto [Index, Each] : enumerate(List))
    Node = readEntries(Node.child(static_cast<int>(Index)).child(0), Each)
               .parent()
               .parent();
  return Node;
}

void PlanReader::readOrder() {
  const Item &Root = File.root();
  if (File.failed())
    return;
  if (has("check"))
    readCheck();
  if (has("apart"))
    readApart(*Root.find("apart"));
  if (!has("order") || File.failed())
    return;
  const Item &Order = *Root.find("order");
  Budget Limit(M.S.getIslCtx(), ReadingBudget);
  isl::union_set Listed = isl::union_set::empty(M.S.getIslCtx());
  for (const Item &Each : File.list(Order))
    Listed = Listed.unite(readInstances(Each));
  if (Order.Items.empty())
    File.fail(Order, "the order has no statement");
  if (File.failed())
    return;
  isl::schedule Schedule =
      readEntries(isl::schedule::from_domain(
                      M.S.getDomains().intersect(Listed.coalesce()))
                      .root()
                      .child(0),
                  Order.Items)
          .schedule();
  if (Limit.exceeded())
    File.fail(Order, "the order is too intricate for isl");
  if (File.failed())
    return;
  M.S.setScheduleTree(Schedule);
  M.Reordered = true;
}

unsigned PlanReader::lineOf(const void *Part, ArrayRef<int64_t> Time) const {
  if (unsigned Line = Lines.lookup(Part))
    return Line;
  const Item *Entry = File.root().find("order"), *List = Entry;
  // A list of several entries, and a loop, each give one coordinate.
  while (List && !Time.empty()) {
    size_t Index = List->Items.size() > 1 ? Time.consume_front() : 0;
    if (Index >= List->Items.size())
      break;
    Entry = &List->Items[Index];
    List = Entry->find("body");
    Time = Time.drop_front(!Time.empty());
  }
  return Entry ? Entry->Line : 1;
}

} // namespace pollyforward

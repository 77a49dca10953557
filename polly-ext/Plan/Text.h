//===- Text.h - Plans as text -----------------------------------*- C++ -*-===//
//
// docs/plans.md describes the format. Reading checks only that the text names
// parts of this model; whether they make a legal plan is for the verifier.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_PLAN_TEXT_H
#define POLLY_EXT_PLAN_TEXT_H

#include "polly-ext/Plan/Document.h"
#include "polly-ext/Plan/Notation.h"
#include "polly-ext/Plan/Plan.h"

namespace pollyforward {

constexpr int PlanVersion = 1;

/// A hash of the statements, their domains and their accesses, but of no name.
std::string fingerprintOf(Model &M);

void printPlan(raw_ostream &OS, const LoopTree &Tree, StringRef Fingerprint);

/// Puts the sections of a text in the place of what the moves would choose.
class PlanReader {
public:
  PlanReader(StringRef Text, Model &M, StringRef Fingerprint);

  /// The run-time check and the schedule.
  void readOrder();

  bool has(StringRef Section) const { return File.root().find(Section); }
  void readVectors(LoopTree &Tree);
  void readThreads(LoopTree &Tree);
  /// Edits the layouts that the tree has.
  void readBuffers(LoopTree &Tree);
  void readJams(LoopTree &Tree);
  void readRegisters(LoopTree &Tree);
  void readTeams(LoopTree &Tree);
  void readWindows(LoopTree &Tree);
  void readWorthwhile(LoopTree &Tree);

  /// The line that gave \p Part of the plan, or else the loop of the order that
  /// gave the last coordinate of \p Time.
  unsigned lineOf(const void *Part, ArrayRef<int64_t> Time = {}) const;

  Document File;

private:
  NameList readNames(const Item &List, size_t Count,
                     ArrayRef<std::string> Taken);
  void readCheck();
  void readApart(const Item &List);
  isl::union_set readInstances(const Item &Entry);
  isl::schedule_node readEntries(isl::schedule_node Node, ArrayRef<Item> List);
  isl::schedule_node readLoop(isl::schedule_node Node, const Item &Entry);
  void readAxis(const Item &Entry, ScratchLayout &Buffer,
                ArrayRef<ScratchLayout::Axis> Chosen);
  void readPanels(const Item &Entry, VectorNest &Nest);
  void readStream(const Item &Entry, InnerLoop &Body);

  ScopStmt *statement(const Item &At, StringRef Name);
  const ScopArrayInfo *array(const Item &At, StringRef Name);
  TreeNode *loop(const Item &At, StringRef Name, LoopTree &Tree);
  Notation notation(ScopStmt *Stmt) const;
  Notation notation(unsigned Depth) const;
  isl::set condition(const Item &At, const Notation &Words);
  isl::pw_aff function(const Item &At, const Notation &Words);

  Model &M;
  Names Own;
  /// As the text has them.
  NameList Parameters, Arrays;
  DenseMap<const ScopStmt *, NameList> Counters;
  DenseMap<const void *, unsigned> Lines;
};

} // namespace pollyforward

#endif

//===- Json.cpp - The report of -polly-forward-report ---------------------===//

#include "polly-ext/Report/Json.h"
#include "polly-ext/Support/Options.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace pollyforward {

constexpr int ReportVersion = 1;

/// Names from the user's program need not be UTF-8.
static json::Value text(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

static json::Value place(const DebugLoc &Loc) {
  if (!Loc)
    return nullptr;
  return json::Object{{"file", text(Loc->getFilename())},
                      {"line", Loc.getLine()},
                      {"column", Loc.getCol()}};
}

static json::Value reason(Refusal Why) {
  return Why == Refusal::None ? json::Value(nullptr) : nameOf(Why);
}

static json::Object steps(const ScopRecord &Record) {
  json::Array Actions, Refusals;
  for (const ActionRecord &Action : Record.Actions)
    (Action.Why == Refusal::None ? Actions : Refusals)
        .push_back(json::Object{{"kind", nameOf(Action.Kind)},
                                {"refusal", reason(Action.Why)},
                                {"subject", text(Action.Subject)},
                                {"statement", text(Action.Statement)},
                                {"relation", text(Action.Relation)},
                                {"cost", Action.Cost},
                                {"detail", text(Action.Detail)},
                                {"location", place(Action.Loc)}});
  json::Object Seconds;
  for (auto [Name, Time] : Record.Seconds)
    Seconds[Name.str()] = Time;
  return json::Object{{"actions", std::move(Actions)},
                      {"refusals", std::move(Refusals)},
                      {"seconds", std::move(Seconds)}};
}

void Report::add(const Journal &J, const Function &F) {
  if (options::ReportDir.empty())
    return;
  json::Array Scops, Nests;
  for (const ScopRecord &Record : J.Scops) {
    json::Object Scop = steps(Record);
    Scop["region"] = text(Record.Region);
    Scop["location"] = place(Record.Loc);
    Scop["refusal"] = reason(Record.Result.Why);
    Scop["scalars_before"] = Record.ScalarsBefore;
    Scop["scalars_after"] = Record.ScalarsAfter;
    Scop["cycles_before"] = Record.CyclesBefore;
    Scop["cycles_after"] = Record.CyclesAfter;
    Scop["schedule"] = text(Record.Schedule);
    Scop["run_time_check"] = text(Record.RunTimeCheck);
    Scop["proof"] = Record.Proof.empty() ? json::Value(nullptr) : Record.Proof;
    Scop["proof_detail"] = text(Record.ProofDetail);
    Scop["unchecked"] = json::Array(Record.Unchecked);
    Scops.push_back(std::move(Scop));
  }
  for (const NestVerdict &Nest : J.Nests)
    Nests.push_back(json::Object{{"location", place(Nest.Loc)},
                                 {"refusal", reason(Nest.Result.Why)},
                                 {"detail", text(Nest.Result.Detail)}});
  Functions.push_back(json::Object{{"name", text(F.getName())},
                                   {"preparation", steps(J.Preparation)},
                                   {"nests", std::move(Nests)},
                                   {"scops", std::move(Scops)}});
}

void Report::write(const Module &M) const {
  if (options::ReportDir.empty())
    return;
  json::Value Document = json::Object{{"version", ReportVersion},
                                      {"source", text(M.getSourceFileName())},
                                      {"functions", json::Array(Functions)}};
  writeOutputFile(M, options::ReportDir,
                  sys::path::filename(M.getSourceFileName()), "json",
                  [&](raw_ostream &OS) { OS << formatv("{0:2}\n", Document); });
}

void writeOutputFile(const Module &M, StringRef Dir, StringRef Stem,
                     StringRef Extension,
                     function_ref<void(raw_ostream &)> Write) {
  // Equal names in different folders must not share a file.
  SmallString<256> Identity(M.getModuleIdentifier());
  std::error_code Failure = sys::fs::make_absolute(Identity);
  Identity += Stem;
  std::string Name = Stem.take_front(100).str();
  llvm::replace(Name, '/', '_');
  SmallString<256> Path(Dir);
  sys::path::append(Path, formatv("{0}-{1:x-16}.{2}", Name,
                                  xxh3_64bits(Identity.str()), Extension));
  if (!Failure)
    Failure = sys::fs::create_directories(Dir);
  Error Result = Failure ? errorCodeToError(Failure)
                         : writeToOutput(Path, [&](raw_ostream &OS) {
                             Write(OS);
                             return Error::success();
                           });
  if (Result)
    M.getContext().emitError("polly-forward: cannot write to '" + Dir +
                             "': " + toString(std::move(Result)));
}

} // namespace pollyforward

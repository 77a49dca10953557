//===- Files.cpp - Where plans are exported and imported ------------------===//

#include "polly-ext/Plan/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace pollyforward {

static cl::opt<std::string>
    ExportDir("polly-forward-export-plan", cl::value_desc("dir"),
              cl::desc("Write the plan of each optimised nest as text"));
static cl::opt<std::string>
    ImportDir("polly-forward-import-plan", cl::value_desc("dir"),
              cl::desc("Prove and emit the plans in this folder"));
static cl::opt<bool>
    Trust("polly-forward-trust-plans", cl::Hidden,
          cl::desc("Emit imported plans even if refuted; tests the verifier"));

constexpr StringLiteral Extension = ".yaml";

/// \p Name as part of a file's, with a dot after it.
static std::string asPrefix(StringRef Name) {
  constexpr size_t Longest = 80;
  std::string Plain = Name.take_front(Longest).str();
  for (char &C : Plain)
    C = isAlnum(C) || StringRef("._-+").contains(C) ? C : '_';
  if (Plain != Name)
    Plain += formatv("-{0:x-16}", xxh3_64bits(Name));
  return Plain + ".";
}

static std::string prefixOf(const Module &M) {
  return asPrefix(sys::path::filename(M.getSourceFileName()));
}

static std::string prefixOf(const Function &F) {
  return prefixOf(*F.getParent()) + asPrefix(F.getName());
}

static std::string pathIn(StringRef Dir, StringRef Name) {
  SmallString<256> Path(Dir);
  sys::path::append(Path, Name);
  return Path.str().str();
}

static void complain(const Function &F, const Twine &Message) {
  F.getContext().emitError("polly-forward: " + Message);
}

bool PlanFiles::trusted() { return Trust; }

static std::string nameOfLast(const Function &F, const Journal &Log) {
  return prefixOf(F) + utostr(Log.Scops.size()) + Extension.str();
}

bool hasImportedPlan(const Function &F, const Journal &Log) {
  return !ImportDir.empty() &&
         sys::fs::exists(pathIn(ImportDir, nameOfLast(F, Log)));
}

PlanFiles::PlanFiles(Model &M) : M(M) {
  if (ExportDir.empty() && ImportDir.empty())
    return;
  Fingerprint = fingerprintOf(M);
  Name = nameOfLast(M.S.getFunction(), M.Log);
}

PlanReader *PlanFiles::import() {
  ImportedPath = pathIn(ImportDir, Name);
  if (ImportDir.empty() || !sys::fs::exists(ImportedPath))
    return nullptr;
  auto Text = MemoryBuffer::getFile(ImportedPath);
  Reader.emplace(Text ? (*Text)->getBuffer() : "", M, Fingerprint);
  if (!Text)
    Reader->File.Error = "cannot read it: " + Text.getError().message();
  return &*Reader;
}

Outcome PlanFiles::reject() {
  assert(Reader && Reader->File.failed());
  std::string Message = formatv("{0}:{1}: {2}", ImportedPath,
                                Reader->File.ErrorLine, Reader->File.Error);
  if (!Trust)
    complain(M.S.getFunction(), Message);
  return {Refusal::BadPlan, Message};
}

void PlanFiles::write(const LoopTree &Tree) {
  if (ExportDir.empty())
    return;
  Error Failure = errorCodeToError(sys::fs::create_directories(ExportDir));
  if (!Failure)
    Failure = writeToOutput(pathIn(ExportDir, Name), [&](raw_ostream &OS) {
      printPlan(OS, Tree, Fingerprint);
      return Error::success();
    });
  if (Failure)
    complain(M.S.getFunction(), "cannot write to '" + ExportDir +
                                    "': " + toString(std::move(Failure)));
}

void reportUnusedPlans(const Function &F, const Journal &Log) {
  if (ImportDir.empty() || Trust ||
      F.getContext().getDiagHandlerPtr()->HasErrors)
    return;
  const Module &Unit = *F.getParent();
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(ImportDir, Failure), End;
       !Failure && Entry != End; Entry.increment(Failure)) {
    StringRef Stem = sys::path::filename(Entry->path());
    size_t Number = 0;
    if (!Stem.consume_back(Extension) || !Stem.starts_with(prefixOf(Unit)) ||
        Stem.rsplit('.').second.getAsInteger(10, Number))
      continue;
    StringRef Prefix = Stem.take_front(Stem.rfind('.') + 1);
    auto Owns = [&](const Function &Each) { return prefixOf(Each) == Prefix; };
    if (!Owns(F)) {
      if (!Unit.getFunction(
              Prefix.drop_front(prefixOf(Unit).size()).rtrim('.')) &&
          none_of(Unit, Owns))
        complain(F, Entry->path() + ":1: the plan is for other code: the "
                                    "source has no such function");
    } else if (!Number || Number > Log.Scops.size() ||
               std::next(Log.Scops.begin(), Number - 1)->Proof.empty()) {
      complain(F, Entry->path() + ":1: the plan is for other code: '" +
                      F.getName() + "' has no such nest to plan");
    }
  }
  if (Failure)
    complain(F, "cannot read '" + ImportDir + "': " + Failure.message());
}

} // namespace pollyforward

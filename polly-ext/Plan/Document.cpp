//===- Document.cpp - A YAML file that knows its lines --------------------===//

#include "polly-ext/Plan/Document.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

namespace pollyforward {

constexpr unsigned MaxNesting = 100;

const Item *Item::find(StringRef Wanted) const {
  auto Found =
      find_if(Items, [&](const Item &Each) { return Each.Key == Wanted; });
  return Kind == Table && Found != Items.end() ? &*Found : nullptr;
}

/// \p Text with the same lines, but no space around them.
static std::string flushLeft(StringRef Text) {
  std::string Result;
  Text.consume_front("\xEF\xBB\xBF");
  while (!Text.empty()) {
    StringRef Line = Text.take_front(Text.find_first_of("\r\n"));
    Text = Text.drop_front(Line.size());
    if (!Text.consume_front("\r\n"))
      Text = Text.substr(1);
    Result += Line.trim();
    Result += '\n';
  }
  return Result;
}

static Item convert(yaml::Node *Node, unsigned Depth, SourceMgr &Sources,
                    Document &File) {
  Item Result;
  if (!Node || File.failed())
    return Result;
  if (SMLoc Start = Node->getSourceRange().Start; Start.isValid())
    Result.Line = Sources.FindLineNumber(Start);
  SmallString<64> Storage;
  if (Depth > MaxNesting) {
    File.fail(Result, "the brackets nest too deeply");
  } else if (auto *Scalar = dyn_cast<yaml::ScalarNode>(Node)) {
    Result.Text = Scalar->getValue(Storage);
  } else if (auto *Sequence = dyn_cast<yaml::SequenceNode>(Node)) {
    Result.Kind = Item::List;
    for (yaml::Node &Each : *Sequence) {
      Result.Items.push_back(convert(&Each, Depth + 1, Sources, File));
      if (File.failed())
        break;
    }
  } else if (auto *Mapping = dyn_cast<yaml::MappingNode>(Node)) {
    Result.Kind = Item::Table;
    for (yaml::KeyValueNode &Each : *Mapping) {
      Item Key = convert(Each.getKey(), Depth + 1, Sources, File);
      if (Result.find(File.word(Key)))
        File.fail(Key, "'" + Key.Text + "' is given twice");
      if (File.failed())
        break;
      Item &Value = Result.Items.emplace_back(
          convert(Each.getValue(), Depth + 1, Sources, File));
      Value.Key = Key.Text;
      Value.Line = Key.Line;
      if (File.failed())
        break;
    }
    if (!Result.Items.empty())
      Result.Line = Result.Items.front().Line;
  } else if (!isa<yaml::NullNode>(Node)) {
    File.fail(Result, "expected a word, a list in [ ] or a table in { }");
  }
  return Result;
}

Document::Document(StringRef Text) {
  std::string Plain = flushLeft(Text);
  if (size_t Zero = Plain.find('\0'); Zero != std::string::npos) {
    fail(1 + StringRef(Plain).take_front(Zero).count('\n'), "this is not text");
    return;
  }
  SourceMgr Sources;
  Sources.setDiagHandler(
      [](const SMDiagnostic &Message, void *File) {
        static_cast<Document *>(File)->fail(Message.getLineNo(),
                                            Message.getMessage());
      },
      this);
  yaml::Stream Input(Plain, Sources);
  yaml::document_iterator First = Input.begin();
  Root = convert(First->getRoot(), 0, Sources, *this);
  if (Root.Kind != Item::Table)
    fail(Root, "a plan starts with 'version: 1'");
  if (!failed() && ++First != Input.end())
    fail(convert(First->getRoot(), 0, Sources, *this),
         "more follows the end of the plan");
}

void Document::fail(unsigned Line, const Twine &Why) {
  if (failed())
    return;
  ErrorLine = std::max(static_cast<int>(Line), 1);
  Error = Why.str();
}

bool Document::expect(const Item &At, Item::ItemKind Kind) {
  if (At.Kind != Kind)
    fail(At, Twine("expected ") +
                 (Kind == Item::Word   ? "one word or number"
                  : Kind == Item::List ? "a list in [ ]"
                                       : "a table in { }") +
                 (At.Key.empty() ? "" : " after '" + At.Key + "'"));
  return !failed();
}

StringRef Document::word(const Item &At) {
  return expect(At, Item::Word) ? StringRef(At.Text) : "";
}

ArrayRef<Item> Document::list(const Item &At) {
  return expect(At, Item::List) ? ArrayRef(At.Items) : ArrayRef<Item>();
}

ArrayRef<Item> Document::table(const Item &At) {
  return expect(At, Item::Table) ? ArrayRef(At.Items) : ArrayRef<Item>();
}

void Document::allowKeys(const Item &At, ArrayRef<StringRef> Keys) {
  for (const Item &Each : table(At))
    if (!is_contained(Keys, Each.Key))
      fail(Each, "unknown key '" + Each.Key + "'; here there can be " +
                     join(Keys, ", "));
}

const Item &Document::entry(const Item &At, StringRef Key) {
  const Item *Found = expect(At, Item::Table) ? At.find(Key) : nullptr;
  if (!Found)
    fail(At, "'" + Key + "' is missing");
  return Found ? *Found : Root;
}

int64_t Document::number(const Item &At, int64_t Least, int64_t Most) {
  int64_t Value = 0;
  if (word(At).getAsInteger(10, Value) || Value < Least || Value > Most)
    fail(At, formatv("expected a number from {0} to {1}, not '{2}'", Least,
                     Most, At.Text));
  return failed() ? Least : Value;
}

unsigned Document::choice(const Item &At, ArrayRef<StringRef> Words) {
  const auto *Found = find(Words, word(At));
  if (Found == Words.end())
    fail(At, "'" + At.Text + "' is none of: " + join(Words, ", "));
  return failed() ? 0 : Found - Words.begin();
}

int64_t Document::number(const Item &At, StringRef Key, int64_t Least,
                         int64_t Most, int64_t Default) {
  return At.find(Key) ? number(*At.find(Key), Least, Most) : Default;
}

bool Document::flag(const Item &At, StringRef Key, bool Default) {
  return At.find(Key) ? choice(*At.find(Key), {"false", "true"}) : Default;
}

ArrayRef<Item> Document::list(const Item &At, StringRef Key) {
  return At.find(Key) ? list(*At.find(Key)) : ArrayRef<Item>();
}

} // namespace pollyforward

//===- Document.h - A YAML file that knows its lines ------------*- C++ -*-===//

#ifndef POLLY_EXT_PLAN_DOCUMENT_H
#define POLLY_EXT_PLAN_DOCUMENT_H

#include "polly-ext/Support/Common.h"

namespace pollyforward {

/// A word, a list in [ ] or a table in { }.
struct Item {
  enum ItemKind : uint8_t { Word, List, Table };

  ItemKind Kind = Word;
  unsigned Line = 1;
  /// Its key, if it is in a table.
  std::string Key, Text;
  std::vector<Item> Items;

  /// The entry of a table; null if there is none.
  const Item *find(StringRef Wanted) const;
};

/// Keeps the first error. After one, the readers return harmless values.
class Document {
public:
  /// Line ends, indentation and blank lines do not matter.
  explicit Document(StringRef Text);

  const Item &root() const { return Root; }
  bool failed() const { return ErrorLine != 0; }
  void fail(unsigned Line, const Twine &Why);
  void fail(const Item &At, const Twine &Why) { fail(At.Line, Why); }

  StringRef word(const Item &At);
  ArrayRef<Item> list(const Item &At);
  ArrayRef<Item> table(const Item &At);
  /// Checks that \p At is a table with no other keys.
  void allowKeys(const Item &At, ArrayRef<StringRef> Keys);
  /// The entry that a table must have.
  const Item &entry(const Item &At, StringRef Key);
  int64_t number(const Item &At, int64_t Least, int64_t Most);
  /// The position of a word in \p Words.
  unsigned choice(const Item &At, ArrayRef<StringRef> Words);

  /// Entries that a table may leave out.
  int64_t number(const Item &At, StringRef Key, int64_t Least, int64_t Most,
                 int64_t Default);
  bool flag(const Item &At, StringRef Key, bool Default);
  ArrayRef<Item> list(const Item &At, StringRef Key);

  unsigned ErrorLine = 0;
  std::string Error;

private:
  bool expect(const Item &At, Item::ItemKind Kind);

  Item Root;
};

} // namespace pollyforward

#endif

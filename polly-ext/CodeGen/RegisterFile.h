//===- RegisterFile.h - The registers of an innermost loop ------*- C++ -*-===//
//
// A register is a stack slot here; SROA turns it into PHIs, whatever branches
// the statements have.
//
//===----------------------------------------------------------------------===//

#ifndef POLLY_EXT_CODEGEN_REGISTERFILE_H
#define POLLY_EXT_CODEGEN_REGISTERFILE_H

#include "polly-ext/CodeGen/Generator.h"

namespace pollyforward {

/// While it lives, the generator routes the accesses of \p Loop through it.
class RegisterFile {
public:
  using Position = Generator::Position;

  RegisterFile(Generator &G, const TreeNode &Loop, const InnerLoop &Plan);
  RegisterFile(const RegisterFile &) = delete;
  RegisterFile &operator=(const RegisterFile &) = delete;
  ~RegisterFile() { G.Active = nullptr; }

  /// Before the loop, which is known to run from \p First to \p Last.
  void seed(const Position &At, Value *First, Value *Last);
  void beginIteration(MDNode *AccessGroup) { State.AccessGroup = AccessGroup; }
  /// Rotates the registers.
  void endIteration();
  void writeBack(const Position &At);

  const Reference &reference(const TreeNode &Statement, unsigned LaneIndex,
                             unsigned Access) const;
  void loadEarly(const TreeNode &Statement, const Position &At,
                 unsigned LaneIndex);
  /// Gives the register the value that \p Access stores, or \p Access the value
  /// in the register. Returns whether that has replaced it.
  bool intercept(Instruction &Access, const Reference &Ref);
  /// For an access that goes to memory.
  void observe(Instruction &Access, const Reference &Ref);

private:
  void load(const Reference &Ref, int64_t Offset, const Position &At);
  void mark(Instruction &Access, const Reference &Ref) const;
  void store(Value *V, const Reference &Ref);
  Value *read(const Reference &Ref, int64_t Offset);
  AllocaInst *slot(const Reference &Ref, int64_t Offset);
  Value *address(const Reference &Ref, const Position &At);

  Generator &G;
  PollyIRBuilder &Builder;
  const TreeNode &Loop;
  const InnerLoop &Plan;
  Generator::Registers State;
  /// By stream and offset, and by stream.
  DenseMap<std::pair<unsigned, int64_t>, AllocaInst *> Slots;
  DenseMap<unsigned, AllocaInst *> Flags;
};

} // namespace pollyforward

#endif

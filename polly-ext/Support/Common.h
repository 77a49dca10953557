//===- Common.h - What every file of the plugin uses ------------*- C++ -*-===//

#ifndef POLLY_EXT_SUPPORT_COMMON_H
#define POLLY_EXT_SUPPORT_COMMON_H

#include "isl-utils/Budget.h"
#include "isl-utils/Relations.h"
#include "polly/ScopInfo.h"
#include "polly/Support/GICHelper.h"
#include "polly/Support/ISLTools.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

namespace pollyforward {
using namespace islutils;
using namespace llvm;
using namespace polly;
using polly::MemoryAccess;
} // namespace pollyforward

#endif

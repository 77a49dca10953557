import os
import platform

import lit.formats

tests = os.path.dirname(__file__)
plugin = lit_config.params.get("plugin", f"{config.build_root}/lib/PollyForward.so")

config.name = "PollyForward"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".ll", ".f90", ".test"]
config.excludes = ["bench", "fuzz", "unit", "plugins", "speed", "mutate", "Inputs"]
config.test_source_root = tests
config.test_exec_root = f"{config.build_root}/test"
config.environment["PATH"] = f"{config.llvm_root}/bin:{os.environ['PATH']}"
config.environment["OMP_NUM_THREADS"] = "3"
config.environment["OMP_WAIT_POLICY"] = "passive"
if "preload" in lit_config.params:
    config.environment["LD_PRELOAD"] = lit_config.params["preload"]
    # LLVM itself is not instrumented, and does not free everything on exit.
    config.environment["ASAN_OPTIONS"] = "detect_leaks=0:allow_user_poisoning=0"
# With a log to write to, the executed tests also run for AArch64.
if "cross" in lit_config.params:
    config.environment["CROSS_LOG"] = lit_config.params["cross"]
if platform.machine() == "x86_64":
    config.available_features.add("x86_64")

# The verifier is on wherever the plugin is loaded through these.
flags = f"-O3 -ffp-contract=off -fpass-plugin={plugin} -mllvm -polly-forward-verify -I{tests}"
# Tests run small sizes, which must reach the new code.
flags += " -mllvm -polly-forward-break-even=false"
config.substitutions += [
    ("%same", f"bash {tests}/same.sh %t {flags}"),
    ("%prints-ok", f"bash {tests}/prints-ok.sh %t {flags}"),
    ("%verdict", f"bash {tests}/verdict.sh %t {flags}"),
    ("%clang", f"clang {flags}"),
    ("%opt", f"opt -load-pass-plugin={plugin} -polly-forward-verify -polly-process-unprofitable"),
    ("%plugin", plugin),
    ("%build", config.build_root),
    ("%root", os.path.dirname(tests)),
    ("%llvm", config.llvm_root),
    ("%force", "-mllvm -polly-process-unprofitable"),
]

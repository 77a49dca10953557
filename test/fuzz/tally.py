"""Counts of what the kernels exercised, from the plugin's reports."""

import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Tally:
    ran: int = 0
    failures: list[str] = field(default_factory=list)
    # Seeds that fail with the plugin switched off too, and so are LLVM's or the generator's.
    without_plugin: list[int] = field(default_factory=list)
    actions: Counter[str] = field(default_factory=Counter)
    totals: Counter[str] = field(default_factory=Counter)
    shapes: Counter[str] = field(default_factory=Counter)
    optimised_shapes: Counter[str] = field(default_factory=Counter)
    # Of the optimised kernels, those that count their runs, and those whose new code ran.
    counting_shapes: Counter[str] = field(default_factory=Counter)
    running_shapes: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        for name, value in vars(other).items():
            setattr(self, name, getattr(self, name) + value)

    def read_reports(self, folder: Path) -> tuple[set[str], set[str]]:
        """Returns the functions with generated code, and those with a refuted plan."""
        optimised, refuted = set(), set()
        for report in folder.glob("*.json"):
            for function in json.loads(report.read_text())["functions"]:
                proofs = [scop["proof"] for scop in function["scops"] if scop.get("proof")]
                self.totals.update(f"plans {proof}" for proof in proofs)
                if "refuted" in proofs:
                    refuted.add(function["name"])
                if kept := [scop for scop in function["scops"] if not scop["refusal"]]:
                    optimised.add(function["name"])
                    self.totals["SCoPs generated"] += len(kept)
                    for part in [*kept, function["preparation"]]:
                        self.actions.update(action["kind"] for action in part["actions"])
                        for action in part["actions"]:
                            if action["kind"] == "parallel" and action["detail"]:
                                self.totals[f"teams {action['detail']}"] += 1
                            elif "turned" in action["detail"]:
                                self.totals["matrices turned in registers"] += 1
        return optimised, refuted

    def print(self) -> None:
        if self.shapes:
            print(" kernels optimised  new code ran")
        for shape, count in sorted(self.shapes.items()):
            ran = f"{self.running_shapes[shape]} of {self.counting_shapes[shape]}"
            print(f"{count:8} {self.optimised_shapes[shape]:9} {ran:>13}  {shape}")
        for title, counts in (("actions in generated code", self.actions), ("totals", self.totals)):
            print(title)
            for name, count in sorted(counts.items()):
                print(f"{count:8} {name}")
        if self.without_plugin:
            print(f"{len(self.without_plugin)} fail without the plugin too: seeds {self.without_plugin}")
        print(f"fuzz: {self.ran - len(self.failures)} passed, {len(self.failures)} failed")

"""Prints the loads and stores of each single-block loop of a function."""

import re
import sys

module = sys.stdin.read()
body = re.search(rf"^define [^\n]*@{sys.argv[1]}\(.*?^}}", module, re.M | re.S)[0]
for block in body.split("\n\n"):
    label = block.split(":")[0]
    if re.search(rf"br i1 .*label %{re.escape(label)}\b", block):
        # Only generated accesses have an alias scope and no type tag.
        origin = "original" if "!tbaa" in block else "generated"
        loads, stores = block.count("= load "), block.count("  store ")
        form = "vector" if "load <" in block else "packed" * ("%lanes" in block)
        print(f"{origin} loop: {loads} loads, {stores} stores", form)

"""Runs the `console` blocks of a page, in the current folder.

Each line after a command must occur in its output, in order; `...` is any text.
"""

import re
import subprocess
import sys

blocks = re.findall(r"^```console\n(.*?)^```", open(sys.argv[1]).read(), re.M | re.S)
assert blocks, "the page shows no command"
for step in re.split(r"^\$ ", "".join(blocks), flags=re.M)[1:]:
    command, *expected = step.splitlines()
    done = subprocess.run(
        ["bash", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    pattern = "(?s:.*)".join(re.escape(line.strip()).replace(r"\.\.\.", ".*") for line in expected)
    if done.returncode or not re.search(pattern, done.stdout):
        sys.exit(f"$ {command}\n{done.stdout}\nexpected:\n" + "\n".join(expected))

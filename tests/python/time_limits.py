"""Times each program in runaway.txt under the real limits, and prints the slowest and the largest first.

cargo build --release --example python && python3 tests/python/time_limits.py target/release/examples/python [TEXT]
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path


def confine():
    resource.setrlimit(resource.RLIMIT_CPU, (6, 6))
    resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))


rows = []
for program in Path(__file__).with_name("runaway.txt").read_text().splitlines()[1:]:
    if sys.argv[2:] and not any(text in program for text in sys.argv[2:]):
        continue
    with tempfile.NamedTemporaryFile("w", suffix=".py") as script:
        print(program.replace("\\n", "\n"), file=script, flush=True)
        command = [sys.argv[1], script.name, "--limited"]
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=confine)
        ending = child.stderr.read().decode().strip().rpartition("\n")[2]
        usage = os.wait4(child.pid, 0)[2]
    rows.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10, ending[:32], program))
for seconds, megabytes, ending, program in sorted(rows, key=lambda row: -max(row[0] / 2, row[1] / 1000)):
    print(f"{seconds:5.2f} s {megabytes:5} MB  {ending:32}  {program}")

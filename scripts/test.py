"""Runs the tests, setting them up on the first run. Arguments are passed on to pytest."""

import os
import sys

import own_python

os.chdir(own_python.ROOT)
# Most of the slow tests wait on timers and not on the processor, so more workers than cores pay.
own_python.run("test", ["-m", "pytest", "-n", "4", "--dist", "worksteal", *sys.argv[1:]])

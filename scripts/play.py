"""Runs lanplay from this checkout, setting it up on the first run. Arguments are passed on."""

import sys

import own_python

own_python.run("", ["-m", "lanplay", *sys.argv[1:]])

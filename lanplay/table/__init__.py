"""The protocol as state machines: messages and the time in, effects out. No I/O."""

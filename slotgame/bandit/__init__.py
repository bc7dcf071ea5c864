"""The maths, on arrays: halls, tape, tally, advisor, agents, prices. No I/O and no UI."""

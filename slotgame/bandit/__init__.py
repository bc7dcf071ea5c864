"""The maths, on arrays: halls, tape, tally, advisor, agents, simulator. No I/O, no UI."""

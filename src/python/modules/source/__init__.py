"""The parts of the standard library that are written in Python. They run in arcscope, not in CPython."""

"""The parts of numpy that are written in Python."""

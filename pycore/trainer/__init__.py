"""Dealing, drills, puzzles and leaks."""

"""Puzzles: put hands in order. They have their own record, and never enter the score."""

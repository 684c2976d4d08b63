"""The study screen, beyond what `preflop.explore` gives it."""

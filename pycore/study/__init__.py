"""What the study screen finds out about a hand, beyond the strategy that `pycore.strategy` gives for it."""

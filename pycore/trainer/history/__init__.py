"""What stored decisions say about a player: the score over time, leaks, and the spots to see again."""

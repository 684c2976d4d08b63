"""What the home page shows a player who comes back."""

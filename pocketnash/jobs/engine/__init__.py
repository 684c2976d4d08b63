"""Makes the value network: pots from the charts, exact turn solves, and training."""

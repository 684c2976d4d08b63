"""The flop search: CFR over the flop's betting, with a value network at the turn."""

"""Why a verdict is what it is, in a sentence or two.

1. `evidence` holds a stored decision beside its table and, if it is at hand, its solution. From that it
   gets the `price` of a call and the opponents' `replies` to a bet. None of this solves anything.
2. `choosing` picks the `claims` that explain the verdict; those about a call come from `calls`, and those
   about a bet from `wagers`. A claim is a kind and its figures, so a test can check it.
3. `wording` makes a sentence of each claim.
"""

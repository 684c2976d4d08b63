"""When a claim is worth making. Each is a share from 0 to 1."""

# A solution explains a stored decision only if it has the same EVs to within this share of the pot,
SAME_EV = 0.02
SAME_EQUITY = 0.02  # and the same equity to within this.

MIXED_FROM = 0.10  # An option that is played this often is part of a mix.
NOTABLE = 0.03  # Two shares must differ by this for a claim to rest on it.
RARE = 0.02  # Nothing is said of a reply that is rarer.
MANY = 0.25  # From here on, a share of a range is no longer "only" a few hands.
STRONG = 0.65  # The equity from which a hand that checks or calls needs a reason not to bet.
MONSTER = 0.85  # A hand that is ahead of this share of the other range checks to keep it in.
TWO_WAYS = 0.40  # A bet with this equity against the hands that continue is no bluff.
SHOWDOWN_VALUE = 0.30  # A hand has it if it is ahead of this share of the other range.
BETTER_PREFLOP = 0.55  # Before the flop, a hand is better than another if it has this equity against it.
DOMINATED_FROM = 0.15  # Of the other range.
PRESSURE_FROM = 1.1  # A bubble factor, and no share.
NAMED_FROM = 0.15  # A kind of hand is named as an example if it makes up this much of the hands in question.
MOST_NAMED = 2

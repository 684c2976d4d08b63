"""Every constant of grading. The pages print them from here.

A loss is a share of the pot before the decision, and a frequency is a share of the time; each from 0 to 1.
"""

# "Up to" and "from" include the bound. Doubles miss a bound by about 1e-16, and no solver is right to 1e-9.
ROUNDING = 1e-9
# How far frequencies that were rounded for print may sum from 1.
FREQUENCY_SLACK = 0.02
# An option that is played less often than this is never played.
NEVER = 0.005

SCALES = {"ev": "EV loss", "frequency": "Frequency", "mix": "Mix", "blend": "Blend"}
# The setting of a player who has picked no scale, and the scale that serves then.
DEFAULT = "default"
DEFAULT_SCALE = "ev"
SETTINGS = (DEFAULT, *SCALES)  # Stored levels are in this order.

# The `ev` scale: the largest loss that earns each grade.
EV_BEST = 0.0025
EV_CORRECT = 0.02
EV_INACCURACY = 0.05
EV_WRONG = 0.15

# The `frequency` scale: the smallest frequency that earns each grade.
FREQUENCY_BEST = 0.50
FREQUENCY_CORRECT = 0.25
FREQUENCY_INACCURACY = 0.10

# The `mix` scale.
MIX_CORRECT = 0.035  # frequency, from
MIX_BLUNDER = 0.03  # loss, from

# The `blend` scale.
BLEND_NEAR_TOP = 0.05  # frequency below the top one, up to
BLEND_PERFECT = 0.001  # loss, up to
BLEND_GOOD = 0.035  # frequency, from
BLEND_INACCURATE = 0.02  # loss, up to
BLEND_MISTAKE = 0.08  # loss, up to

# The move score is FULL_SCORE - SCORE_PER_LOSS x loss. Up to a loss of SCORE_TIE it follows the frequency.
FULL_SCORE = 100
SCORE_PER_LOSS = 1000
SCORE_TIE = 0.001

# The dice show a whole number from 1 to this.
DICE_SIDES = 100

SOURCES = {
    "exact": "exact solve",
    "engine": "engine estimate",
    "estimate": "range estimate",
    "chart": "approximate chart",
    "thumb": "rule of thumb",
    "none": "none",
}

# Grades have levels from 0, the best, to 4. Those before this one are right.
FIRST_MISTAKE = 2
# Rules of thumb never give a worse one than this.
MILD_LEVEL = 2
# A river call that beats nothing is flagged only if it splits with less than this share of all hands.
FLAG_SPLITS = 0.25

# Which lesson a bet bears on.
VALUE_FROM = 0.5  # The strength from which a bet is for value.
THIN_UP_TO = 0.95  # Past this strength a value bet is not thin, and only its size is in question.

# What Standard deals. A hand is pure if one of fold, check or call, and bet or raise has this frequency.
PURE_FROM = 0.90
# It is close if it is not pure, or if the best of those leads the next by no more of the pot than this.
CLOSE_LEAD = 0.02
CLOSE_LEAD_PREFLOP = 0.10

# The trainer's score. Penalties are in points of the score; drift is in points of percentage.
PENALTY_CAPS = {"ev_loss": 75.0, "action_mix": 12.5, "range_balance": 12.5}
CUSHIONS = {"preflop": 0.01, "flop": 0.0025, "turn": 0.005, "river": 0.0075}  # mean loss that costs nothing
PENALTY_PER_LOSS_PERCENT = 15
FREE_DRIFT = 5
PENALTY_PER_DRIFT = 0.5
WEAK_BELOW = 0.40  # equity against the opponent's range
ENOUGH_DECISIONS = 30
ENOUGH_WAGERS = 10  # A ledger's action: this often from the player, and this often expected of the solver.

"""The hard AI's evaluation weights, relative to `WIN`. Most were tuned by self-play."""

WIN = 100
CAPTURE_COST = 12
"""The cost of losing a camper while more than two are free."""
SECOND_LAST_CAPTURE_COST = 32
LAST_CAPTURE_COST = 90
CAPTAIN_CAPTURE_COST = 6
"""Added for the Captain, whose capture also loses the Rally."""
RESCUE = 28
"""Per prisoner freed."""
MARKER_DISCOVERY = 5
"""Learning what one marker holds."""
FLAG_ADVANCE = 12
"""Advancing the flag for a teammate to pick up, even if the carrier is caught."""
MIN_MARKER_SCORE = 9
"""Being within a move of a marker, however well it is guarded."""
PROXIMITY_FACTOR = 0.62
"""The fraction of a target's score credited for being within one move of it."""
CARRIER_SUPPORT = 26
"""Being within a move of one's own carrier."""
CAPTAIN_SUPPORT = 6
"""Having the Captain within Rally range of the lead raider."""

FLAG_GUARD = 14
"""A defender adjacent to the flag, with no enemy near."""
FLAG_THREAT = 30
"""Added to `FLAG_GUARD` per enemy camper at the flag."""
JAIL_GUARD = 7
"""A defender blocking the route to an occupied jail."""
FLAG_RECOVERY = 40
"""Picking up one's own dropped flag."""

REVEAL_COST = 0.6
"""The cost of revealing a hidden camper."""
DECOY_TRADE = 0.8
"""Giving up a decoy to learn what one enemy block is."""
DECOY_ADVANCE = 0.25
"""A decoy's being one MP nearer to the enemy's markers."""
MAX_NOISE = 1.0
"""The upper bound of the random noise added to a move's gain, which varies play between games."""
MIN_GAIN = 0.3
"""A move that gains less is not made."""

DISTANCE_DISCOUNT = 0.88
"""The factor applied to a score per excess MP of distance."""
CARRIER_SURVIVAL = 0.5
"""The factor applied to a carrier's per-turn survival probability for each enemy defender."""
BUSH_RISK_FACTOR = 0.1
"""The fraction of its risk that counts for a raider in bushes, whose protection soon expires."""
AGGRESSION_TURN_SCALE = 42
"""The turn number at which aggression has risen by 1. Without it, two defensive sides never finish."""
AGGRESSION_QUIET_SCALE = 10
"""The number of turns without a duel that raises aggression by 1."""
RISK_QUIET_SCALE = 22
"""The number of turns without a duel at which risk tolerance is 2, on turn `AGGRESSION_TURN_SCALE`."""

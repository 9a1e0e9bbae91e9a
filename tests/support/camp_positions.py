"""Summer Camp scenarios for bot tests. Ann creates the games, so she is Blue."""

OPEN_MAP = {"rows": "\n".join(["." * 13] * 5 + ["..m.........."] + ["." * 13] * 8)}


def build_scenario(blue=None, red=None, turn="blue"):
    return {
        "map": OPEN_MAP,
        "position": {
            "turn": turn,
            "blue": {"captain": "b2", "flag": "d3", "tents": ["g3"], "jail": "f2", **(blue or {})},
            "red": {"captain": "a14", "flag": "g11", "tents": ["c12"], "jail": "h13", **(red or {})},
        },
    }


NO_CONTACT_SCENARIO = build_scenario(
    {"ranger": "c5", "decoys": ["k2"], "supply": 2}, {"shadow": "k13", "decoys": ["m14"]}
)
# After `move e7 e8`, Red's Shadow may tag Blue's Sprinter.
TAG_SCENARIO = build_scenario({"sprinter": "e7 up", "ranger": "k2"}, {"shadow": "e9 up"})

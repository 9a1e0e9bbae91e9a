"""The key to the picture."""

from engine.games.mission.view import View

_LEGEND = """\
**Ground**, and the longest move that enters it
- Grass is field: 3 hexes. A tent is a base, and the red and blue line divides the zones.
- Trees are forest and boulders are rock: 2 hexes.
- Peaks are mountain and water is river: 1 hex.
- Cages are jail cells, and closed. Start a turn next to one to free your team.

**Light**
- Glowing hexes are one move away.
- Other bright hexes are in your team's sight, and dark ones are in the fog.

**Runners**
- Red's are square and Blue's are round. Yours stands on a gold hex.
- A dashed token is where you last saw an enemy. Its number is how many turns ago.
- A small flag marks a carrier, and a dashed one a flag that has been taken.
- Handcuffs: a tag means jail. Bars: in jail. A skull on a card: off the board for now.

**Arrows**
- In a team's colour: a runner's latest moves.
- In gold, with numbers: your plan.

The dots at the top are the moves left this turn, and the framed close-up shows the hexes round you."""


def describe_legend(_: View) -> str:
    return _LEGEND

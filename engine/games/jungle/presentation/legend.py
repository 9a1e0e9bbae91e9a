"""The key to the picture."""

from engine.games.jungle.view import View

_LEGEND = """\
**Zones**
- Each clearing is a zone. Its plate gives its number, and the modifiers for everyone who rolls there.
- A blue or red border marks a team's base.
- A bridge joins two zones, and a signpost lists any others that are one move away.
- The medal at the top right is last round's obstacle. This round's is rolled afresh.
**Players**
- Blue's tokens are round and Red's are square. Yours has a gold ring.
- The bar shows HP. A grey token marked OUT has none left.
- An arrow: arrived last round, going that way.
- A gold tick: locked in. Only teammates see it.
- Vines: cannot move this round.
- A flag on a token: carrying it.
**Flags**, at the right of a zone
- On gold, behind leaves: hidden here. The enemy's is shown where it was last seen, and may have been moved.
- On the ground: dropped, and anyone here may Retrieve it.
- Crossed out: your team looked, and it was not here.
**Traps**
- Jaws marked TRAP, in their owner's colour: enemies have −2 on actions here. You see your team's traps, and those \
that it has found."""


def describe_legend(view: View) -> str:
    return _LEGEND

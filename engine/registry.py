"""Every rule set, by name."""

from engine.core.ruleset import AnyRuleset
from engine.games.camp.ruleset import CAMP
from engine.games.jungle.ruleset import JUNGLE
from engine.games.mission.ruleset import MISSION
from engine.games.scramble.ruleset import SCRAMBLE

RULESETS: dict[str, AnyRuleset] = {rules.name: rules for rules in (CAMP, SCRAMBLE, MISSION, JUNGLE)}

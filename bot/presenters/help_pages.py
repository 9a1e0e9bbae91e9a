"""The pages of the `help` and `rules` commands."""

from bot.messaging.messages import Message
from engine.core.menus import Choice, build_picker_rows
from engine.core.ruleset import load_pages
from engine.core.tokenizer import find_closest_match, tokenize_order
from engine.registry import RULESETS

HELP_PAGES = load_pages(__package__, "help.md")
DEFAULT_RULES = next(iter(RULESETS))


def get_topics(section: str, rules: str) -> dict[str, str]:
    pages = RULESETS[rules].rule_pages
    return dict(pages) if section == "rules" else HELP_PAGES | {"Orders": pages["Orders"]}


def build_help_message(section: str, tokens: list[str], current_rules: str | None = None) -> Message:
    """`tokens` names a rule set, a topic, both or neither. With `current_rules`, help defaults to Orders."""
    rules = tokens[0] if tokens and tokens[0] in RULESETS else current_rules or DEFAULT_RULES
    query = " ".join(token for token in tokens if token != rules)
    pages = get_topics(section, rules)
    titles = {" ".join(tokenize_order(title)): title for title in pages}
    default_title = "Orders" if current_rules and section == "help" else next(iter(pages))
    matched_title = _find_topic(query, titles, pages) if query else default_title
    title = matched_title or next(iter(pages))
    not_found_text = "" if matched_title else "I have no page on that, so here is the first.\n"
    choices = [Choice(topic_title, f"{section} {rules} {key}") for key, topic_title in titles.items()]
    name = RULESETS[rules].title if section == "rules" or title not in HELP_PAGES else "Flagpost"
    return Message(f"{not_found_text}### {name} · {title}\n{pages[title]}", build_picker_rows("Another topic", choices))


def _find_topic(query: str, titles: dict[str, str], pages: dict[str, str]) -> str | None:
    title_key = (
        query if query in titles else next((key for key in titles if query in key), find_closest_match(query, titles))
    )
    if title_key:
        return titles[title_key]
    match_counts = {title: text.lower().count(query) for title, text in pages.items()}
    return max(match_counts, key=match_counts.__getitem__) if any(match_counts.values()) else None

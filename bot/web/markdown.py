"""Converts Discord Markdown to HTML, with no links, images or raw tags.

A Discord block ends with its line, unlike a CommonMark block, so markdown-it parses only inline content.
"""

import re
from collections.abc import Iterator, Mapping
from html import escape
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_FENCE_PATTERN = re.compile(r"```(?:\w*\n)?(.*?)```\n?", re.DOTALL)
_MENTION_PATTERN = re.compile(r"<(?:(?P<sign>@&|@|#)(?P<id>\d{1,20})|t:(?P<at>\d{1,11})(?::(?P<style>[tTdDfFR]))?)>")
_FALLBACK_NAMES = {"@": "@someone", "@&": "@role", "#": "#channel"}
_LINE_RULES = (
    (re.compile(r"#{1,3} (.*)"), "", "<h3>{}</h3>"),
    (re.compile(r"-# (.*)"), "", '<p class="small">{}</p>'),
    (re.compile(r"> (.*)"), "blockquote", "<p>{}</p>"),
    (re.compile(r" *[-*] (.*)"), "ul", "<li>{}</li>"),
    (re.compile(r" *(\d{1,3})\. (.*)"), "ol", '<li value="{}">{}</li>'),
)


def render_html(text: str, names: Mapping[int, str]) -> str:
    """`names` maps user ids to the display names used for mentions."""
    return "".join(
        f"<pre>{escape(part)}</pre>" if index % 2 else "".join(_render_blocks(part, names))
        for index, part in enumerate(_FENCE_PATTERN.split(text))
    )


def _render_blocks(text: str, names: Mapping[int, str]) -> Iterator[str]:
    for wrapper, lines in groupby((_render_line(line, names) for line in text.splitlines()), key=lambda line: line[0]):
        inner_html = "".join(html for _, html in lines)
        yield f"<{wrapper}>{inner_html}</{wrapper}>" if wrapper else inner_html


def _render_line(line: str, names: Mapping[int, str]) -> tuple[str, str]:
    """Return the tag that wraps consecutive lines of this type (or ""), and the HTML of `line`."""
    for pattern, wrapper, template in _LINE_RULES:
        if regex_match := pattern.fullmatch(line):
            return wrapper, template.format(*(_render_inline(part, names) for part in regex_match.groups()))
    return "", f"<p>{_render_inline(line, names)}</p>"


def _render_inline(text: str, names: Mapping[int, str]) -> str:
    return str(_INLINE_PARSER.renderInline(text, {"names": names}))


def _parse_mention(state: StateInline, silent: bool) -> bool:
    regex_match = _MENTION_PATTERN.match(state.src, state.pos, state.posMax)
    if not regex_match:
        return False
    if not silent:
        state.push("html_inline", "", 0).content = _render_mention(regex_match, state.env["names"])
    state.pos = regex_match.end()
    return True


def _render_mention(regex_match: re.Match[str], names: Mapping[int, str]) -> str:
    if regex_match["at"]:
        # Only the browser knows the reader's language and time zone.
        return f'<time data-at="{regex_match["at"]}" data-style="{regex_match["style"] or "f"}"></time>'
    name = names.get(int(regex_match["id"]))
    return f'<span class="mention">{escape(f"@{name}" if name else _FALLBACK_NAMES[regex_match["sign"]])}</span>'


_INLINE_PARSER = MarkdownIt("zero").enable(["escape", "backticks", "emphasis", "strikethrough"])
_INLINE_PARSER.inline.ruler.push("mention", _parse_mention)

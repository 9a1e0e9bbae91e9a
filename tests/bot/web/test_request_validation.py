import pytest

from bot.web.markdown import render_html
from engine.core.formatting import escape_markdown
from tests.bot.web.page_client import PageClient

HTML_INJECTION_TEXT = "<img src=x onerror=alert(1)> [a](javascript:alert(1)) **b** `c` <@1> &amp; \\"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.invalid"},
        {"Host": "localhost.example.invalid"},
        {"Origin": "https://example.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
async def test_foreign_host_or_origin_is_forbidden(http, headers):
    assert (await http.post("/api/games", json={"rules": "camp"}, headers=headers)).status == 403
    assert (await http.get("/api/home", headers=headers)).status == 403
    assert (await (await http.get("/api/home")).json())["games"] == []


async def test_non_json_post_is_rejected(http):
    assert (await http.post("/api/games", data='{"rules": "camp"}')).status == 415


@pytest.mark.parametrize("path", ["/", "/preview?rules=camp", "/static/nothing.js"])
async def test_responses_forbid_framing_and_embedding(http, path):
    headers = (await http.get(path)).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert headers["Cross-Origin-Resource-Policy"] == "same-origin"


async def test_invalid_requests_are_rejected(http):
    await PageClient.create_game(http)
    for path, body, expected_reason in [
        ("/api/games", {"rules": "chess"}, "The rule sets are"),
        ("/api/games", {"rules": "camp", "map": "moon"}, "no map has that name"),
        ("/api/games", {"rules": "camp", "team_size": 99}, "team_size"),
        ("/api/games", {"rules": "camp", "computer": "psychic"}, "psychic"),
        ("/api/games", {"rules": "camp", "files": [{"name": "a.toml", "base64": "!"}]}, "base64"),
        ("/api/games", {"rules": "camp", "files": [{"name": "a.exe", "base64": ""}]}, "cannot use"),
        ("/api/games/1/rematch", {}, "not over"),
        ("/api/games/1/seats/red/orders", [], "Expected `object`"),
        ("/api/games/1/seats/red/orders", {"text": "\ud800"}, "JSON"),
    ]:
        response = await http.post(path, json=body)
        assert (response.status, expected_reason in await response.text()) == (400, True), await response.text()
    for path in ("/api/games/2/seats/red", "/api/games/1/seats/green", "/static/..%2Froutes.py", "/api/session"):
        assert (await http.get(path)).status == 404, path
    assert len((await (await http.get("/api/home")).json())["games"]) == 1


async def test_user_input_is_html_escaped(http):
    page = await PageClient.create_game(http)
    note = (await page.submit_text("red", HTML_INJECTION_TEXT))["notesHtml"][0]
    assert "&lt;img" in note
    assert "<img" not in note


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("### Game #1\n-# *small*", '<h3>Game #1</h3><p class="small"><em>small</em></p>'),
        ("> a\n> b\nc", "<blockquote><p>a</p><p>b</p></blockquote><p>c</p>"),
        ("- **a**\n2. b\nc", '<ul><li><strong>a</strong></li></ul><ol><li value="2">b</li></ol><p>c</p>'),
        ("```\n# <b>\n```\n`<@1> {}`", "<pre># &lt;b&gt;\n</pre><p><code>&lt;@1&gt; {}</code></p>"),
        ("<@1> <#2>", '<p><span class="mention">@&lt;i&gt;</span> <span class="mention">#channel</span></p>'),
        ("<t:60:R>", '<p><time data-at="60" data-style="R"></time></p>'),
        ("<script>![a](b) [c](d) <http://e>", "<p>&lt;script&gt;![a](b) [c](d) &lt;http://e&gt;</p>"),
        (escape_markdown("# **a** <t:1> `b` &lt; \\"), "<p># **a** &lt;t:1&gt; `b` &amp;lt; \\</p>"),
    ],
)
def test_markdown_renders_to_expected_html(text, html):
    assert render_html(text, {1: "<i>"}) == html

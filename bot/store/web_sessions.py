"""The web board's single-use links and browser sessions. Only the hash of a token is stored."""

from hashlib import sha256

from bot.store.database import Database, Write


def _hash_token(token: str) -> bytes:
    return sha256(token.encode(errors="replace")).digest()


def insert_link(token: str, user_id: int, expires_at: float) -> Write:
    return Write("INSERT INTO web_sessions VALUES (?, ?, 1, ?)", (_hash_token(token), user_id, expires_at))


def redeem_link(link_token: str, session_token: str, now: float, expires_at: float) -> Write:
    """Replace the link, if it is valid, with a session. As one statement, it succeeds at most once."""
    return Write(
        "UPDATE web_sessions SET token_hash = ?, is_link = 0, expires_at = ?"
        " WHERE token_hash = ? AND is_link AND expires_at > ?",
        (_hash_token(session_token), expires_at, _hash_token(link_token), now),
    )


def delete_session(token: str) -> Write:
    return Write("DELETE FROM web_sessions WHERE token_hash = ?", (_hash_token(token),))


def delete_user_sessions(user_id: int) -> Write:
    """Unused links are deleted too."""
    return Write("DELETE FROM web_sessions WHERE user_id = ?", (user_id,))


async def find_user_id(database: Database, token: str, now: float, *, is_link: bool = False) -> int | None:
    sql = "SELECT user_id FROM web_sessions WHERE token_hash = ? AND is_link = ? AND expires_at > ?"
    user_id: int | None = await database.fetch_value(sql, _hash_token(token), is_link, now)
    return user_id


async def list_expiry_times(database: Database, user_id: int) -> list[tuple[bool, float]]:
    """Return `is_link` and `expires_at` for each link and session of `user_id`."""
    sql = "SELECT is_link, expires_at FROM web_sessions WHERE user_id = ? ORDER BY expires_at"
    return [(bool(is_link), expires_at) for is_link, expires_at in await database.fetch_rows(sql, user_id)]

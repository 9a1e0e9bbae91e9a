"""Bugs patched into the bot's process, to verify that the invariant checks detect them."""

import os

from bot.discord.platform import DiscordPlatform
from bot.messaging.outbox import Outbox
from bot.store.queries import Store
from engine.core.randomness import KeyedRandom


def skip_order_commits():
    """Discard every transaction that stores a player's order, and report success."""
    commit_writes = Store.commit_writes

    async def commit_or_discard(self, writes):
        writes = list(writes)
        if not any("INTO orders" in write.sql and "player" in write.values for write in writes):
            await commit_writes(self, writes)

    Store.commit_writes = commit_or_discard


def disable_request_deduplication():
    async def return_false(*_):
        return False

    Store.is_request_processed = return_false


def derive_random_keys_from_pid():
    derive_key = KeyedRandom._derive_key
    KeyedRandom._derive_key = lambda self, purpose: derive_key(self, (*purpose, os.getpid()))


def skip_outbox_recovery():
    async def load_nothing(_):
        pass

    Outbox.load_stored_entries = load_nothing


def randomise_board_nonces():
    send_message = DiscordPlatform.send_message

    async def send_with_random_nonce(self, channel_id, message, picture, nonce):
        return await send_message(self, channel_id, message, picture, os.urandom(8).hex() if picture else nonce)

    DiscordPlatform.send_message = send_with_random_nonce

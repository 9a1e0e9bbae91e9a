"""Synthetic finished games, for the rating tests and benchmark."""

import random
import sqlite3
from contextlib import closing
from itertools import count

from msgspec.json import encode

from bot.messaging.messages import Request
from bot.models.records import GameRecord, GameResult, Participant, SeatRecord, TimeControl, User
from engine.core.randomness import KeyedRandom

SERVER, RULES = 9, "camp"
FIRST_USER_ID = 10**17


def make_user(index):
    return User(FIRST_USER_ID + index, f"player{index}x")


def generate_results(game_count, player_count):
    rng = random.Random(0)
    for _ in range(game_count):
        blue, red = map(make_user, rng.sample(range(player_count), 2))
        yield GameResult(rng.choice(["blue", "red"]), True, (Participant(blue, "blue"), Participant(red, "red")))


def insert_results(path, results, server=SERVER):
    """Insert a finished game, its seats and its result for each of `results`."""
    with closing(sqlite3.connect(path)) as connection, connection:
        [(first_id,)] = connection.execute("SELECT ifnull(max(id), 0) + 1 FROM games")
        for game_id, result in zip(count(first_id), results):
            seats = {participant.team: SeatRecord(participant.user) for participant in result.participants}
            participants = {participant.user.id: participant for participant in result.participants}
            creator = result.participants[0].user
            game = GameRecord(
                game_id, server, 1, creator, 0, RULES, 1, {}, TimeControl(None), KeyedRandom(""), seats, "finished"
            )
            game.participants = participants
            connection.execute("INSERT INTO games VALUES (?, ?, 0, ?, '{}')", (game_id, server, encode(game).decode()))
            for seat, seat_record in seats.items():
                connection.execute("INSERT OR IGNORE INTO people (id) VALUES (?)", (seat_record.user.id,))
                connection.execute("INSERT INTO seats VALUES (?, ?, ?, 0)", (game_id, seat, seat_record.user.id))
            values = (game_id, server, RULES, encode(result).decode())
            connection.execute("INSERT INTO results VALUES (NULL, ?, ?, ?, ?)", values)


class RecordingService:
    def __init__(self, store):
        self.store, self.message = store, None

    async def send_response(self, request, message):
        self.message = message


async def run_command(store, command, user, *arguments):
    """Return the text with which `command` answers `user`."""
    service = RecordingService(store)
    await command(service, Request(id=1, user=user, sent_at=0, text="", server_id=SERVER, channel_id=1), *arguments)
    return service.message.text

"""Random numbers as an HMAC of the secret seed: reproducible, and unpredictable from earlier draws."""

import hashlib
import hmac
from collections.abc import Iterable, Sequence

import msgspec


class RandomStream:
    """The sequence of random numbers for one purpose."""

    def __init__(self, key: bytes, roll_log: list[str] | None = None) -> None:
        self._key, self._roll_log = key, roll_log
        self._draw_count = 0

    def draw_below(self, limit: int) -> int:
        digest = hmac.digest(self._key, b"%d" % self._draw_count, "sha256")
        self._draw_count += 1
        # 256 bits leave the remainder's bias far below anything observable.
        value = int.from_bytes(digest) % limit
        if self._roll_log is not None:
            self._roll_log.append(f"{value + 1}/{limit}")
        return value

    def choose_item[T](self, items: Sequence[T]) -> T:
        return items[self.draw_below(len(items))]

    def shuffle_items[T](self, items: Iterable[T]) -> list[T]:
        remaining = list(items)
        return [remaining.pop(self.draw_below(len(remaining))) for _ in range(len(remaining))]


class KeyedRandom(msgspec.Struct, frozen=True):
    seed: str
    mixed: tuple[str, ...] = ()
    """Extra entropy that the creator of `seed` could not choose."""
    rollbacks: int = 0
    previous_seeds: tuple[str, ...] = ()
    """Seeds replaced by restores from a backup, oldest first. They do not affect later draws."""

    @property
    def seeds(self) -> tuple[str, ...]:
        return (*self.previous_seeds, self.seed)

    @property
    def seed_hashes(self) -> list[str]:
        return [hashlib.sha256(seed.encode()).hexdigest() for seed in self.seeds]

    @property
    def seed_hash(self) -> str:
        return self.seed_hashes[-1]

    @property
    def mix_hash(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self.mixed)).hexdigest()[:16]

    def create_stream(self, *purpose: str | int) -> RandomStream:
        return RandomStream(self._derive_key(purpose))

    def replace_seed(self, seed: str) -> KeyedRandom:
        return msgspec.structs.replace(self, seed=seed, previous_seeds=self.seeds)

    def with_roll_log(self) -> LoggingKeyedRandom:
        return LoggingKeyedRandom(self.seed, self.mixed, self.rollbacks)

    def _derive_key(self, purpose: tuple[str | int, ...]) -> bytes:
        return hmac.digest(self.seed.encode(), msgspec.json.encode((self.mixed, self.rollbacks, purpose)), "sha256")


class LoggingKeyedRandom(KeyedRandom, frozen=True):
    """Appends each draw to `roll_log` as `value/limit`, counting from 1: `14/20`."""

    roll_log: list[str] = []

    def create_stream(self, *purpose: str | int) -> RandomStream:
        return RandomStream(self._derive_key(purpose), self.roll_log)

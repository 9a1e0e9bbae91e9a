from tests.bot.conftest import harness

__all__ = ["harness"]

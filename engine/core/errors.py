"""Errors whose messages are shown to players."""


class UserError(Exception):
    """A rejected order or request. The game state is unchanged."""


class OrderSyntaxError(UserError):
    """The text is not an order."""


class IllegalOrderError(UserError):
    """The order breaks a rule."""


class AmbiguousOrderError(UserError):
    """The order could mean more than one thing."""


class RequestError(UserError):
    """A request that is not an order cannot be carried out."""


class InvalidScenarioError(Exception):
    """A record, map, position or option from which no game can start."""


def raise_if_violated(violation: str | None) -> None:
    """Raise `IllegalOrderError` with `violation`, unless it is None or empty."""
    if violation:
        raise IllegalOrderError(violation)

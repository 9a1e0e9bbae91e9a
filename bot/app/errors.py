"""Errors that one adapter raises and another must pass on."""


class PortUnavailableError(Exception):
    pass

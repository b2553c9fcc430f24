"""The one error that callers are meant to catch."""


class InputError(ValueError):
    """The input cannot be read. The message names the cause, in words fit to show to a user."""

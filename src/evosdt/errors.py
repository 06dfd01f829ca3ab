"""The failure that a user can mend."""


class InputError(ValueError):
    """Bad usage or input. The message names the file, key or row, and the fix; commands exit 2 on it."""

"""What a command says on standard error."""

import sys

_LONGEST_MESSAGE = 500


def tell(message: str, speaker: str = "fastttt", advice: str = "") -> None:
    """Prints one short line, whatever the user's text in it holds."""
    message = f"{speaker}: {message}"
    if len(message) > _LONGEST_MESSAGE:
        message = message[:_LONGEST_MESSAGE] + "..."
    line = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in message)
    print(line + advice, file=sys.stderr)

"""The refusal of bad input."""

from pyapp.words import Message, render


class InputError(ValueError):
    """Input that cannot be used. Readers leave `field` empty, and `Inputs` fills it in.

    `line` counts from 1, and lets the page point at the place in a long text.
    """

    def __init__(self, reason: Message, field: str = "", line: int | None = None) -> None:
        super().__init__(reason, field, line)
        self.reason = reason
        self.field = field
        self.line = line

    @property
    def message(self) -> str:
        return render(self.reason)

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message

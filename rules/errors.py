from rules.text import Text


class RulesError(ValueError):
    """Input that the game cannot accept. `text` tells a player why, in either language."""

    def __init__(self, fr: str, en: str = "") -> None:
        super().__init__(fr)
        self.text = Text(fr, en)

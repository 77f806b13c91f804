"""What a bot is called away from the computer that runs it."""


def bot_label(bot: str) -> str:
    """The rest of an `exec:` bot is a command, which may hold private paths, and so stays here."""
    return bot.partition(":")[0]

"""Joins a presenter to the node, the settings file and a language, for either front end."""

import os
import time

from lanplay.node.api import Backend
from lanplay.present.page import Outcome, Visit
from lanplay.present.presenter import Presenter
from lanplay.present.views import News
from lanplay.store.settings import change_settings, load_settings
from lanplay.terminal.launch import Launch
from lanplay.text.errors import LanplayError
from lanplay.text.languages import choose_language
from lanplay.text.translator import Translator


class FrontEnd:
    """It outlives a switch from the full screen to plain mode, and so does a staged move."""

    def __init__(self, backend: Backend, launch: Launch) -> None:
        self.backend, self.launch, self.say = backend, launch, launch.say
        self.visit = Visit(launch.games, launch.people, load_settings(launch.home), time.time)
        self.presenter = Presenter(self.visit, launch.replay or launch.first)

    def carry_out(self, outcome: Outcome) -> list[News]:
        """Gives what is left to do, which is to tell the news."""
        for intent in outcome.intents:
            self.backend.act(intent)
        if language := outcome.settings.get("language"):
            self.say = Translator(choose_language(None, language, os.environ))
        if outcome.settings:
            try:
                change_settings(self.launch.home, outcome.settings)
            except LanplayError as error:  # they hold for this run all the same
                return [*outcome.news, News("refusal", error.phrase)]
        return outcome.news

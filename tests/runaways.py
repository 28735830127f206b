"""Handlers that misbehave on request, and a server that uses them. A worker imports this module by name."""

import os
import sys
import time
from pathlib import Path

from browser.server import Server

from hedgerow.components import tabs, verdict

FOLDER = str(Path(__file__).parent)


def obey(text):
    if text.startswith("Spin in "):
        Path(text.removeprefix("Spin in "), str(os.getpid())).touch()
    if "Spin" in text:
        while True:
            pass
    if "Stick" in text:
        sum(range(10**15))  # Nothing interrupts this.
    if "Swell" in text:
        hoard = b"x" * 200_000_000
        time.sleep(len(hoard))
    if "Crash" in text:
        os._exit(1)
    if "Fail" in text:
        raise KeyError(text)
    return {"process": os.getpid(), "text": text}


def answer(text):
    obey(text)
    return verdict.respond(text)


def panel(text):
    obey(text)
    return tabs.respond(text)


def serve():
    from hedgerow.cli import main
    from hedgerow.components.handlers import HANDLERS

    HANDLERS.update(verdict=answer, panel=panel)
    sys.exit(main())


class RunawayServer(Server):
    """Never finishes with a drawing that has a variable named Spin."""

    def start(self):
        code = f"import os; os.environ['PYTHONPATH'] = {FOLDER!r}; import site; site.addsitedir({FOLDER!r})"
        self.command[1:3] = "-c", f"{code}; import runaways; runaways.serve()"
        super().start()

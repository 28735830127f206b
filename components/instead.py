from markupsafe import Markup

from hedgerow.components.painting import Painting


def layout() -> Markup:
    return Markup()


def respond(text: str) -> Painting:
    return {}

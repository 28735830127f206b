from hedgerow.components.painting import Painting


def respond(text: str) -> Painting:
    return {}

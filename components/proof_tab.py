from hedgerow.components.painting import Painting, Request


def render(request: Request) -> Painting:
    return {}

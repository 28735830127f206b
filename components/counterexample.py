from hedgerow.components.painting import Painting, Request
from hedgerow.identify import Answer


def render(answer: Answer, request: Request) -> Painting:
    return {}

from hedgerow.components.painting import Operation, Painting, Request

OPERATIONS: dict[str, Operation] = {}


def render(request: Request) -> Painting:
    return {}

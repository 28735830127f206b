from hedgerow.components.painting import Operation

OPERATIONS: dict[str, Operation] = {}

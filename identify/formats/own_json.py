"""Hedgerow's own file: the whole document, as docs/storage.md describes it."""

from __future__ import annotations

import json

from pydantic import ValidationError

from hedgerow.identify.errors import InputError
from hedgerow.identify.formats.document import Document


def read(text: str) -> Document:
    try:
        return Document.model_validate_json(text)
    except ValidationError as error:
        raise InputError(f"This Hedgerow file is damaged: {error.errors()[0]['msg']}.") from None


def write(document: Document) -> str:
    return json.dumps(document.to_json(), ensure_ascii=False, indent=1) + "\n"

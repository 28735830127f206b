"""A whole document as a few characters for a link's fragment: a version, a dot, and compressed JSON in base64url."""

from __future__ import annotations

import base64
import json
import zlib

from hedgerow.identify import limits
from hedgerow.identify.errors import InputError
from hedgerow.identify.formats import decode, own_json
from hedgerow.identify.formats.document import Document

_VERSION = 1
UNPACKED_BYTES = limits.GRAPH_CHARACTERS
# Firefox opens no address that is much longer.
PACKED_CHARACTERS = 1_000_000

_DAMAGED = "It is cut short or damaged. Some mail and chat programs break long links; ask for the drawing as a file."


def pack(document: Document) -> str:
    data = json.dumps(document.to_json(), ensure_ascii=False, separators=(",", ":")).encode()
    packed = base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")
    if len(data) > UNPACKED_BYTES or len(packed) > PACKED_CHARACTERS:
        raise InputError("This drawing is too large for a link. Send it as a file.")
    return f"{_VERSION}.{packed}"


def unpack(text: str) -> Document:
    version, _, packed = text.partition(".")
    if version != str(_VERSION):
        raise InputError("It was made by a newer Hedgerow." if version.isdecimal() and packed else _DAMAGED)
    stream = zlib.decompressobj()
    try:
        # Words that follow a pasted link may be joined to it. The stream ends before them, and has a checksum.
        data = stream.decompress(base64.urlsafe_b64decode(packed + "A" * (-len(packed) % 4)), UNPACKED_BYTES + 1)
    except (ValueError, zlib.error):
        raise InputError(_DAMAGED) from None
    if len(data) > UNPACKED_BYTES:
        raise limits.too_large("The drawing in it", UNPACKED_BYTES, "bytes")
    if not stream.eof:
        raise InputError(_DAMAGED)
    return own_json.read(decode(data))

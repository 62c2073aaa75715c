"""E-mail: one message, or a mailbox with a document for each."""

import contextlib
import email
import email.policy
import email.utils
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from wvstudio.i18n import tr_noop
from wvstudio.text.sources.decoding import Decoding, decode, widened
from wvstudio.text.sources.formats.file import Document, File, in_blocks
from wvstudio.text.sources.formats.web import html_text

_MAILBOX_DIVIDER = re.compile(rb"(?m)^From \S+ .{0,60}\d\d:\d\d.{0,30}\n")
_CHARSETS = {"windows-874": "cp874", "iso-8859-8-i": "iso8859-8"}  # as Python names them
_QUOTING = re.compile(r"(?m)^>[> ]*")


def read_mail(file: File) -> Iterator[Document]:
    parts = [part for part in _MAILBOX_DIVIDER.split(file.content("e-mail")) if part.strip()]
    attachments = 0
    for number, part in enumerate(parts, 1):
        message = email.message_from_bytes(
            part.lstrip(b"\xef\xbb\xbf\r\n"), policy=email.policy.default
        )
        attachments += sum(each.is_attachment() for each in message.walk())
        name = f"{file.name}:{number}" if len(parts) > 1 else file.name
        yield Document(name, file.source.group, in_blocks(_body(file, message)), _cells(message))
    if attachments:
        file.note(tr_noop("{file}: {count} attachments were left out."), count=attachments)


def _cells(message: Any) -> dict[str, str]:
    """From the raw headers, since the parser fails on some malformed ones."""
    headers = {name.lower(): value for name, value in message.raw_items()}
    date = email.utils.parsedate_tz(headers.get("date", ""))
    return {
        "date": "{:04}-{:02}-{:02}".format(*date[:3]) if date else "",
        "from": "".join(in_blocks(email.utils.parseaddr(headers.get("from", ""))[1])),
    }


def _body(file: File, message: Any) -> str:
    body = message.get_body(("plain", "html"))
    if body is None:
        return ""
    content = body.get_payload(decode=True)
    declared = body.get_content_charset()
    encoding = file.settings.encoding
    if not encoding and declared not in (None, "us-ascii", "unknown-8bit"):
        with contextlib.suppress(LookupError, ValueError):  # an unknown name declares nothing
            encoding = widened(_CHARSETS.get(declared, declared))
    found = Decoding()
    part = replace(file.source, opener=lambda: io.BytesIO(content), depth=0)
    text = "".join(decode(part, encoding, found))
    file.used.add("encoding")
    file.decoding.damaged += found.damaged
    return html_text(text) if body.get_content_subtype() == "html" else _QUOTING.sub("", text)

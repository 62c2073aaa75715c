"""E-mail: one message, or a mailbox with a document for each."""

import contextlib
import email.utils
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from wvstudio.i18n import tr_noop
from wvstudio.text.sources.decoding import Decoding, decode, widened
from wvstudio.text.sources.formats.file import Document, File, in_blocks
from wvstudio.text.sources.formats.replies import own_words
from wvstudio.text.sources.formats.web import html_text

_MAILBOX_DIVIDER = re.compile(rb"(?m)^From \S+ .{0,60}\d\d:\d\d.{0,30}\n")
_CHARSETS = {"windows-874": "cp874", "iso-8859-8-i": "iso8859-8"}  # as Python names them
_ESCAPED_FROM = re.compile(rb"(?m)^>(?=From )")  # a mailbox's mark, which is no quotation


def read_mail(file: File) -> Iterator[Document]:
    import email.policy

    parts = [part for part in _MAILBOX_DIVIDER.split(file.content("e-mail")) if part.strip()]
    attachments = replies = 0
    for number, part in enumerate(parts, 1):
        content = _ESCAPED_FROM.sub(b"", part.lstrip(b"\xef\xbb\xbf\r\n"))
        message = email.message_from_bytes(content, policy=email.policy.default)
        attachments += sum(each.is_attachment() for each in message.walk())
        name = f"{file.name}:{number}" if len(parts) > 1 else file.name
        is_page = "snapshot-content-location" in message or file.source.suffix.startswith(".mht")
        quote_mark = "" if is_page else ">"
        text = "\n\n".join(_text(file, body, quote_mark) for body in _bodies(message))
        own = text if is_page else own_words(text)
        replies += own != text
        yield Document(name, file.source.group, in_blocks(own), _cells(message))
    if replies:
        file.note(
            tr_noop("{file}: what {count} messages quote of earlier ones was left out."),
            count=replies,
        )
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


def _bodies(part: Any) -> list[Any]:
    """A picture in the text cuts it into several parts. Of alternatives, one is enough."""
    if part.get_content_type() == "multipart/mixed" and part.is_multipart():
        return [body for each in part.iter_parts() for body in _bodies(each)]
    body = part.get_body(("plain", "html"))
    return [] if body is None else [body]


def _text(file: File, body: Any, quote_mark: str) -> str:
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
    return html_text(text, quote_mark) if body.get_content_subtype() == "html" else text

"""For a file that is no table, but whose parts have fields, such as a chat's time and speaker."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence

from wvstudio.text.sources.formats.file import Document, File, in_blocks
from wvstudio.text.sources.formats.tables import read_table

TEXT = "text"


def documents_of_parts(
    file: File, columns: Sequence[str], parts: Iterable[Mapping[str, str]]
) -> Iterator[Document]:
    """A document for each part. Its text is the field `TEXT`, unless the user chose another."""
    file.columns = header = (*columns, TEXT)
    file.used |= {"text_column", "group_column"}
    settings = file.settings.but(header="yes", text_column=file.settings.text_column or TEXT)
    cells = ([part.get(name, "") for name in header] for part in parts)
    rows = enumerate(itertools.chain([list(header)], cells))
    table = read_table(file.name, rows, settings, ragged=False)
    for number, text, group, others in table.rows if table else ():
        if text.strip():
            others.pop(TEXT, None)
            name = f"{file.name}:{number}"
            yield Document(name, group or file.source.group, in_blocks(text), others)


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))

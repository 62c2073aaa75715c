"""Writes small PDFs."""

import io

import pypdf
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject


def pdf_of(drawings):
    """A page of 600 by 800 for each string of drawing commands, with Helvetica as the font /F."""
    writer, buffer = pypdf.PdfWriter(), io.BytesIO()
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
    for drawing in drawings:
        page, content = writer.add_blank_page(600, 800), DecodedStreamObject()
        fonts = DictionaryObject({NameObject("/F"): font})
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
        content.set_data(drawing.encode())
        page.replace_contents(content)
    writer.write(buffer)
    return buffer.getvalue()

"""EPUB books."""

import io
import posixpath
import zipfile
from functools import partial
from urllib.parse import unquote

from wvstudio.text.sources.decoding import read_whole
from wvstudio.text.sources.discovery import ZIP_ENCRYPTED_FLAG
from wvstudio.text.sources.files import SourceFile, locked
from wvstudio.text.sources.formats.file import Document, File, parse_xml
from wvstudio.text.sources.formats.web import html_text


def read_epub(file: File) -> list[Document]:
    """An EPUB is a zip of HTML chapters, with a package file that lists them in reading order."""
    with zipfile.ZipFile(io.BytesIO(file.content("epub"))) as book:
        container = parse_xml(book.read("META-INF/container.xml"))
        package_name = container.find(".//{*}rootfile").get("full-path")
        package = parse_xml(book.read(package_name))
        files = {item.get("id"): item.get("href") for item in package.iterfind(".//{*}item")}
        encrypted = set()
        if (listing := "META-INF/encryption.xml") in book.namelist():
            references = parse_xml(book.read(listing)).iterfind(".//{*}CipherReference")
            encrypted = {unquote(reference.get("URI")) for reference in references}
        chapters = []
        for entry in package.iterfind(".//{*}itemref"):
            relative = unquote(files[entry.get("idref")])
            name = posixpath.normpath(posixpath.join(posixpath.dirname(package_name), relative))
            if name in encrypted or book.getinfo(name).flag_bits & ZIP_ENCRYPTED_FLAG:
                raise locked(file.name)
            chapter = SourceFile(file.name, ".html", partial(book.open, name), file.source.size)
            chapters.append(html_text(read_whole(chapter)))
    return file.as_document("\n\n".join(chapters))

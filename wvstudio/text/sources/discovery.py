"""Finds the files behind a path, in folders and in archives."""

import contextlib
import io
import os
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from wvstudio.errors import StudioError, cannot_read
from wvstudio.i18n import tr
from wvstudio.text import limits
from wvstudio.text.sources import side_files, tar
from wvstudio.text.sources.files import (
    DAMAGE,
    PASTED,
    Input,
    Member,
    Pasted,
    Reopened,
    SourceFile,
    damaged_archive,
    decompressed,
    deeper,
    file_source,
    locked,
    printable,
)

OnSkip = Callable[[str, StudioError], None]

# Files and folders that operating systems leave behind.
_JUNK = {"__macosx", "thumbs.db", "desktop.ini", "$recycle.bin"}
# These formats are zip archives too. Each is recognised by a file that it always holds.
_PACKAGES = {
    "xl/workbook.xml": ".xlsx",
    "ppt/presentation.xml": ".pptx",
    "META-INF/container.xml": ".epub",
}
_OPEN_DOCUMENTS = {b"opendocument.text": ".odt", b"opendocument.spreadsheet": ".ods"}
_TRIAL_BYTES = 2 << 20  # of a packed file, to see whether it unpacks like real text
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")  # an archive with files, and an empty one
ZIP_ENCRYPTED_FLAG = 0x1
_ZIP_UTF8_NAME_FLAG = 0x800


def is_junk(name: str) -> bool:
    """Whether this is a hidden file, an Office lock file (~$) or a system's own file."""
    if name in (".", ".."):
        return False
    return name.startswith((".", "~$")) or name.lower() in _JUNK


def find_sources(inputs: Sequence[Input], on_skip: OnSkip) -> list[SourceFile]:
    """Every file under `inputs`. A bad file inside a folder or archive goes to `on_skip`."""

    def skip(name: str, error: StudioError) -> None:
        if isinstance(error, limits.InputTooLarge):
            raise error
        on_skip(name, error)

    allowance = limits.Allowance()
    sources = []
    for given in inputs:
        found = list(_sources(given, skip, allowance))
        beside = side_files.side_files(found) if len(found) > 1 else set()
        sources += [source for source in found if source.name not in beside]
        for name in sorted(beside):
            skip(name, side_files.no_messages(name))
    _try_unpacking([source for source in sources if source.depth], allowance)
    return sources


def _try_unpacking(sources: list[SourceFile], allowance: limits.Allowance) -> None:
    """Unpacking alone is quick, so too much is refused here, and not after reading it all."""
    for source in sources:
        packed, unpacked = allowance.packed, allowance.unpacked
        try:
            for _ in source.blocks():
                if allowance.packed - packed > _TRIAL_BYTES:
                    break
        except limits.InputTooLarge:
            raise
        except StudioError:
            pass  # reading it will say so
        # An ordinary file, such as a photo, earns nothing for the others.
        if allowance.unpacked - unpacked <= limits.UNPACK_RATIO * (allowance.packed - packed):
            allowance.packed, allowance.unpacked = packed, unpacked
    allowance.packed = allowance.unpacked = 0


def _sources(given: Input, on_skip: OnSkip, allowance: limits.Allowance) -> Iterator[SourceFile]:
    if isinstance(given, Pasted):
        data = given.text.encode("utf-8", "replace")
        yield SourceFile(given.name, PASTED, lambda: io.BytesIO(data), len(data), given.group)
    elif os.path.isdir(given):
        yield from _folder(Path(given), on_skip, allowance)
    else:
        yield from unwrap(file_source(given, allowance=allowance), on_skip)


def _folder(root: Path, on_skip: OnSkip, allowance: limits.Allowance) -> Iterator[SourceFile]:
    def unreadable(error: OSError) -> None:
        on_skip(printable(error.filename), cannot_read(printable(error.filename), error))

    # Links can lead in a circle, so each real folder is entered only once.
    seen = {os.path.realpath(root)}
    for folder, subfolders, names in os.walk(root, onerror=unreadable, followlinks=True):
        targets = {os.path.realpath(Path(folder, name)): name for name in sorted(subfolders)}
        unseen = [name for target, name in targets.items() if target not in seen]
        subfolders[:] = [name for name in unseen if not is_junk(name)]  # os.walk enters these
        seen.update(targets)
        group = printable("/".join(Path(folder).relative_to(root).parts))
        for name in sorted(names):
            if not is_junk(name):
                try:
                    yield from unwrap(file_source(Path(folder, name), group, allowance), on_skip)
                except StudioError as error:
                    on_skip(printable(Path(folder, name)), error)


def unwrap(source: SourceFile, on_skip: OnSkip) -> Iterator[SourceFile]:
    """The file itself, or the files in it if it is a zip or tar archive."""
    source = decompressed(source)
    head = source.head(tar.HEAD_BYTES)
    if tar.is_tar(head):
        yield from _members(source, tar.members(source), on_skip)
        return
    if not head.startswith(_ZIP_STARTS):
        yield source
        return
    try:
        # Reading a zip means jumping about in it, which is slow inside another packed file.
        stream = io.BytesIO(source.whole()) if source.depth else Reopened(source)
        archive = zipfile.ZipFile(stream)
    except (*DAMAGE, OSError, ValueError):
        raise damaged_archive(source.name) from None
    members = archive.infolist()
    source.allowance.spend(source.name, len(members) * limits.MEMBER_BYTES)
    names = set(archive.namelist())
    if "project.json" in names and "corpus/tokens.npy" in names:
        raise StudioError(
            tr("{file} is a project, not a text. Open it by itself.", file=source.name)
        )
    if suffix := _package_suffix(source, archive):
        limits.check_document(source.name, sum(each.file_size for each in members), source.size)
        yield replace(source, suffix=suffix)
        return
    if any(member.flag_bits & ZIP_ENCRYPTED_FLAG for member in members):
        raise locked(source.name)
    if "[Content_Types].xml" in names or "mimetype" in names:  # such as ODP
        raise StudioError(
            tr(
                "{file} is in a format that cannot be read. Save it as DOCX, XLSX or plain text.",
                file=source.name,
            )
        )
    files = [
        Member(_member_name(each), partial(_open_member, archive, each), each.compress_size)
        for each in members
        if each.filename and not each.filename.endswith("/")
    ]
    yield from _members(source, files, on_skip)


def _package_suffix(source: SourceFile, archive: zipfile.ZipFile) -> str:
    """Of the format, if the archive is really one document."""
    names = set(archive.namelist())
    kind = b""
    if "mimetype" in names and not archive.getinfo("mimetype").flag_bits & ZIP_ENCRYPTED_FLAG:
        opener = partial(_open_member, archive, archive.getinfo("mimetype"))
        kind = deeper(source, opener=opener).head(100)
    found = [suffix for marker, suffix in _PACKAGES.items() if marker in names]
    found += [suffix for marker, suffix in _OPEN_DOCUMENTS.items() if marker in kind]
    # Word's main part may have any name, such as document2.xml.
    parts = {PurePosixPath(name).parent.name for name in names if name.endswith(".xml")}
    if "word/document.xml" in names or ("[Content_Types].xml" in names and "word" in parts):
        found.insert(0, ".docx")
    return found[0] if found else ""


def _members(source: SourceFile, members: list[Member], on_skip: OnSkip) -> Iterator[SourceFile]:
    paths = {}
    for member in members:
        path = PurePosixPath(member.name)
        if not any(map(is_junk, path.parts)):
            paths[member] = path
    # Zipping a folder puts everything under that folder's name, which is not meant as a group.
    in_one_folder = len({path.parts[:1] for path in paths.values()}) == 1
    for member, path in sorted(paths.items(), key=lambda pair: pair[1]):
        folders = path.parts[1:-1] if in_one_folder else path.parts[:-1]
        group = "/".join(part for part in (source.group, *folders) if part)
        name = f"{source.name}/{path}"
        inner = deeper(
            source,
            name=name,
            suffix=path.suffix.lower(),
            opener=member.opener,
            size=member.size,
            group=group,
        )
        try:
            yield from unwrap(inner, on_skip)
        except StudioError as error:
            on_skip(name, error)


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    try:
        return archive.open(member)
    except (ValueError, OverflowError) as error:
        raise zipfile.BadZipFile from error


def _member_name(member: zipfile.ZipInfo) -> str:
    """Many archivers store UTF-8 or GBK names without saying so."""
    name = member.filename
    if not member.flag_bits & _ZIP_UTF8_NAME_FLAG:
        for encoding in ("utf-8", "gb2312"):
            with contextlib.suppress(UnicodeError):
                # zipfile read the name as cp437, so this gives back its bytes.
                name = member.filename.encode("cp437").decode(encoding)
                break
    return name.replace("\\", "/")

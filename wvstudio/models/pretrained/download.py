"""Gets a model from Hugging Face into its cache. Nothing else in the studio uses the network.

Only the model's name is sent, and only its JSON and safetensors files are fetched.
"""

import contextlib
import errno
import shutil
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import httpx2
import huggingface_hub as hf
from huggingface_hub import constants, errors
from tqdm import tqdm

from wvstudio.common import Progress
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.models.pretrained import hub
from wvstudio.models.pretrained import model_files as files
from wvstudio.models.pretrained.architecture import read_architecture
from wvstudio.models.pretrained.model_files import DamagedFileError, UnsupportedModelError
from wvstudio.models.pretrained.reference import ModelReference

_LIBRARY_SETTINGS = {
    "HF_HUB_DISABLE_TELEMETRY": True,
    "HF_HUB_DISABLE_XET": True,  # a download through Xet cannot be cancelled
    "HF_HUB_DISABLE_SYMLINKS_WARNING": True,
    "DOWNLOAD_CHUNK_SIZE": 1 << 17,  # so that progress shows on a slow line
}
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class _Source:
    """A model's files on the server."""

    name: str
    revision: str  # as it is asked for, since a mirror may know only "main"
    token: bool | None = False  # None sends the user's own

    def about(self, file: str) -> hf.HfFileMetadata | None:
        url = hf.hf_hub_url(self.name, file, revision=self.revision)
        try:
            return hf.get_hf_file_metadata(url, token=self.token)
        except errors.HfHubHTTPError as error:
            if error.response.status_code != 404:
                raise
        return None

    def get(
        self, file: str, on_bytes: Callable[[int], object] = lambda _: None, *, anew: bool = True
    ) -> Path:
        """`anew` takes the place of the cache's copy, which may be damaged."""

        class Bar(tqdm):  # type: ignore[type-arg]
            def __init__(self, **_: Any) -> None:
                super().__init__(disable=True)

            def update(self, n: Any = 1) -> None:
                on_bytes(n)

        found = hf.hf_hub_download(
            self.name,
            file,
            revision=self.revision,
            token=self.token,
            force_download=anew,
            tqdm_class=Bar,
        )
        return Path(found)

    def licence(self) -> str:
        """Empty if the server does not say."""
        with contextlib.suppress(OSError, httpx2.HTTPError, ValueError, TypeError, KeyError):
            seconds = constants.HF_HUB_ETAG_TIMEOUT
            info = hf.HfApi().model_info(
                self.name, revision=self.revision, token=self.token, timeout=seconds
            )
            tags = [tag.partition(":")[2] for tag in info.tags or () if tag.startswith("license:")]
            licence = ", ".join(tags) or str(info.card_data and info.card_data.license or "")
            return "".join(filter(str.isprintable, licence))[:80]
        return ""


@dataclass(frozen=True)
class Offer:
    """What a user is told before the weights are fetched."""

    model: ModelReference  # pinned
    size: int  # bytes; 0 if the server does not say
    licence: str
    source: _Source
    etag: str  # of the weights: on Hugging Face, their SHA-256
    is_repair: bool  # whether the cache has a damaged copy


def server() -> str:
    """Its name alone, since a mirror's address may hold a password."""
    return httpx2.URL(constants.ENDPOINT).host or constants.ENDPOINT


def _not_found(name: str) -> StudioError:
    return StudioError(
        tr(
            "{server} has no public model {name}, and there is no such folder either. "
            "Check the name, or give a model's folder.",
            server=server(),
            name=name,
        )
    )


def _broken(name: str) -> StudioError:
    return StudioError(
        tr(
            "The download of {name} was cut short or damaged. Check the network, and try again.",
            name=name,
        )
    )


def _no_room(name: str) -> StudioError:
    return StudioError(
        tr(
            "The disk has no room for {name} in {folder}. Free some space, or name a folder on "
            "another disk in the environment variable HF_HOME.",
            name=name,
            folder=hub.cache_folder(),
        )
    )


def _refused(name: str, error: errors.HfHubHTTPError) -> StudioError:
    if isinstance(error, errors.GatedRepoError):
        return StudioError(
            tr(
                "The model {name} is gated. Accept its terms on Hugging Face and put your token in "
                "the environment variable HF_TOKEN, or choose another model.",
                name=name,
            )
        )
    if error.response.status_code in (401, 404):  # the Hub does not tell missing from private
        return _not_found(name)
    return StudioError(
        tr(
            "{server} did not hand over {name} (HTTP {status}). Try again later, or choose another model.",
            server=server(),
            name=name,
            status=error.response.status_code,
        )
    )


def _explained(name: str, error: BaseException, *, has_begun: bool) -> StudioError:
    while error.__cause__ and isinstance(error, errors.LocalEntryNotFoundError | ValueError):
        error = error.__cause__  # the library wraps a failed request
    if isinstance(error, errors.OfflineModeIsEnabled):
        return StudioError(
            tr(
                "The model {name} is not on this computer, and the environment variable "
                "HF_HUB_OFFLINE forbids downloads. Unset it, or give a model's folder.",
                name=name,
            )
        )
    if isinstance(error, errors.HFValidationError):
        return _not_found(name)
    if isinstance(error, errors.HfHubHTTPError):
        return _refused(name, error)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return _no_room(name)
    if isinstance(error, OSError) and error.filename:
        return StudioError(
            tr(
                "{name} cannot be saved in {folder} ({cause}). Name another folder in the "
                "environment variable HF_HOME.",
                name=name,
                folder=hub.cache_folder(),
                cause=error.strerror,
            )
        )
    if has_begun or isinstance(error, DamagedFileError):
        return _broken(name)
    return StudioError(
        tr(
            "{server} could not be reached to get {name}. Check the network, name a mirror in the "
            "environment variable HF_ENDPOINT, or give a model's folder.",
            server=server(),
            name=name,
        )
    )


@contextlib.contextmanager
def _connected(name: str, *, has_begun: bool = False) -> Iterator[None]:
    """With our settings of the library, which a program's own use of it does not inherit."""
    with _one_at_a_time:
        before = {setting: getattr(constants, setting, None) for setting in _LIBRARY_SETTINGS}
        vars(constants).update(_LIBRARY_SETTINGS)
        try:
            yield
        except UnsupportedModelError as error:
            raise error.about(name) from None
        except (
            OSError,
            ValueError,
            httpx2.HTTPError,
            httpx2.InvalidURL,
            DamagedFileError,
        ) as error:
            raise _explained(name, error, has_begun=has_begun) from None
        finally:
            vars(constants).update(before)


def _commit_at(source: _Source) -> tuple[_Source, str | None]:
    """The user's token is sent only where the model is refused without it."""
    try:
        config = source.about(files.CONFIG)
    except errors.HfHubHTTPError as error:
        if error.response.status_code not in (401, 403) or not hf.get_token():
            raise
        source = replace(source, token=None)
        config = source.about(files.CONFIG)
    if config and not config.commit_hash:
        raise errors.FileMetadataError  # such as a hotel's page for signing in
    return source, config.commit_hash if config else None


def _find(model: ModelReference, or_latest: bool) -> tuple[_Source, str]:
    source, commit = _commit_at(_Source(model.name, model.revision or "main"))
    is_by_commit = ModelReference.parse(str(model)).revision  # and not by a branch's name
    if is_by_commit and not (commit or "").startswith(model.revision):
        source, commit = _commit_at(replace(source, revision="main"))
        if commit and not commit.startswith(model.revision) and not or_latest:
            raise StudioError(
                tr(
                    "{server} has {name}, but not at the revision {revision}. "
                    "Try another server, or train a new run with the model as it is there.",
                    server=server(),
                    name=model.name,
                    revision=model.revision,
                )
            )
    if not commit:
        raise _not_found(str(model))
    return source, commit


def look_up(model: ModelReference, *, or_latest: bool = False) -> Offer:
    """Fetches only the small files that say what it is, and refuses one that cannot be run.

    With `or_latest`, a server that lacks the revision may give its own latest.
    """
    with _connected(model.name):
        source, commit = _find(model, or_latest)
        small = [source.get(file) for file in (files.CONFIG, *filter(source.about, files.OPTIONAL))]
        read_architecture(small[0].parent)
        if not (weights := source.about(files.WEIGHTS)):
            raise files.lacking(files.WEIGHTS)
        if not (tokenizer := source.about(files.TOKENIZER)):
            raise files.lacking(files.TOKENIZER)
        size = weights.size + (tokenizer.size or 0) if weights.size else 0
        pinned = ModelReference(model.name, commit)
        folder = hub.folder_of(pinned)
        is_repair = bool(folder and not hub.is_sound(folder))
        return Offer(pinned, size, source.licence(), source, weights.etag or "", is_repair)


def download(offer: Offer, progress: Progress) -> None:
    """A file that is cut short never enters the cache."""
    name = offer.model.name
    received = 0

    def on_bytes(count: int) -> None:
        nonlocal received
        received += count
        progress(min(1, received / offer.size) if offer.size else 0)

    with _connected(name, has_begun=True):
        is_needed = offer.is_repair or not hub.is_here(offer.model)
        if is_needed and shutil.disk_usage(hub.cache_folder()).free < offer.size:
            raise _no_room(name)
        offer.source.get(files.TOKENIZER, on_bytes)
        weights = offer.source.get(files.WEIGHTS, on_bytes, anew=offer.is_repair)
        folder = hub.folder_of(offer.model)  # None if "main" has moved on meanwhile
        if not (folder and hub.is_sound(folder, offer.etag)):
            weights.resolve().unlink()  # or the next try would find them in the cache
            weights.unlink(missing_ok=True)
            raise _broken(name)

"""Gives a new file the readers and writers that another has, and never more."""

import contextlib
import os
import stat
import sys
from pathlib import Path

PRIVATE = 0o600
_ACL = "system.posix_acl_access"


def copy_permissions(model: Path, descriptor: int) -> None:
    """The open file must start as `PRIVATE`. It stays so where a disk has no permissions."""
    if sys.platform == "win32":  # where a file takes them from its folder
        return
    wanted = model.stat()
    for owner in (wanted.st_uid, -1):  # only root can give a file away
        with contextlib.suppress(OSError):
            os.fchown(descriptor, owner, wanted.st_gid)
            break
    mode = stat.S_IMODE(wanted.st_mode) | PRIVATE
    if os.fstat(descriptor).st_gid == wanted.st_gid:
        _copy_acl(model, descriptor)
    else:  # this is another group, which gets what everyone has
        mode = mode & ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3
    with contextlib.suppress(OSError):
        os.fchmod(descriptor, mode)


def _copy_acl(model: Path, descriptor: int) -> None:
    if sys.platform == "linux":
        with contextlib.suppress(OSError):  # one that it took from its folder
            os.removexattr(descriptor, _ACL)
        with contextlib.suppress(OSError):  # most files have none
            os.setxattr(descriptor, _ACL, os.getxattr(model, _ACL))

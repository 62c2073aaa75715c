"""Copies a file's owner, group, mode and access control list, without ever widening access."""

import contextlib
import os
import stat
import sys
from pathlib import Path

PRIVATE = 0o600
_ACL = "system.posix_acl_access"


def copy_permissions(original: Path, descriptor: int) -> None:
    """The open file must start as `PRIVATE`. It stays so where a disk has no permissions."""
    if sys.platform == "win32":  # where a file takes them from its folder
        return
    wanted = original.stat()
    for owner in (wanted.st_uid, -1):  # only root can give a file away
        with contextlib.suppress(OSError):
            os.fchown(descriptor, owner, wanted.st_gid)
            break
    mode = stat.S_IMODE(wanted.st_mode) | PRIVATE
    if os.fstat(descriptor).st_gid == wanted.st_gid:
        _copy_acl(original, descriptor)
    else:  # the group could not be kept, so the new one gets only the rights of others
        mode = mode & ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3
    with contextlib.suppress(OSError):
        os.fchmod(descriptor, mode)


def _copy_acl(original: Path, descriptor: int) -> None:
    if sys.platform == "linux":
        with contextlib.suppress(OSError):  # one inherited from its folder
            os.removexattr(descriptor, _ACL)
        with contextlib.suppress(OSError):  # most files have none
            os.setxattr(descriptor, _ACL, os.getxattr(original, _ACL))

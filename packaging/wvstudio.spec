# PyInstaller's recipe. build_app.py runs it, after making the icon and gathering the licences.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

root = Path(SPECPATH).parent
icon = str(root / "build" / ("icon.icns" if sys.platform == "darwin" else "icon.ico"))
# A Mac's bundle must have everything in it before it is signed. Elsewhere they go beside the program.
licences = [(str(root / "build" / "third-party-licences"), "third-party-licences"), (str(root / "LICENSE"), ".")]
licences = licences if sys.platform == "darwin" else []

analysis = Analysis(
    [str(root / "wvstudio" / "__main__.py")],
    pathex=[str(root)],
    datas=[
        (str(root / "resources"), "wvstudio/resources"),
        *licences,
        *collect_data_files("opencc_purepy"),
        *collect_data_files("chardet"),
        *collect_data_files("dateparser"),
        *collect_data_files("py3langid"),
        *(entry for name in ("ziamath", "ziafont", "latex2mathml") for entry in collect_data_files(name)),
        *(entry for name in ("numpy", "numba", "regex", "rjieba", "chardet", "sentencex", "icu4py", "py3langid", "latex2mathml", "huggingface_hub", "tokenizers", "httpx2", "httpcore2") for entry in copy_metadata(name)),
    ],
    hiddenimports=[module for name in ("wvstudio", "chardet", "dateparser", "icu4py", "pylatexenc", "openTSNE", "ziamath", "ziafont", "huggingface_hub") for module in collect_submodules(name)],
    runtime_hooks=[str(root / "packaging" / "kernel_cache.py")],
    excludes=[
        "distributed", "dask", "tkinter", "setuptools", "pytest", "matplotlib", "pyqtgraph.opengl",
        "PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtQml", "PySide6.QtQuick",
        "readline",  # unused, and under the GPL
        "hf_xet",  # downloads go through plain HTTP, which can be cancelled
    ],
    # Numba keys its cache on a kernel's source file. Without one it uses the working directory.
    # The rest runs from bytecode, since the application would compile a source file at every start.
    module_collection_mode={"wvstudio": "pyz+py", **{name: "py" for name in collect_submodules("wvstudio") if name.endswith("_kernels")}},
)
unused = ("libqgtk3", "libgtk-3", "libgdk", "libatk", "libatspi", "libpango", "libcairo")  # GTK's theme
unused += ("libqpdf", "libqeglfs", "libQt6EglF", "egldeviceintegrations", "libqvnc")
analysis.binaries = [entry for entry in analysis.binaries if not any(name in entry[0] for name in unused)]
analysis.datas = [entry for entry in analysis.datas if not entry[0].endswith(".qm") or "zh_CN" in entry[0]]

archive = PYZ(analysis.pure)
shared = {"exclude_binaries": True, "icon": icon if sys.platform != "linux" else None}
programs = [EXE(archive, analysis.scripts, name="wvstudio", console=sys.platform == "linux", **shared)]
if sys.platform != "linux":  # there, a program has either a window or a console
    programs.append(EXE(archive, analysis.scripts, name="wvstudio-cli", console=True, **shared))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="wvstudio")

if sys.platform == "darwin":
    project = {"CFBundleTypeName": "wvstudio project", "CFBundleTypeExtensions": ["wvs"], "CFBundleTypeRole": "Editor"}
    BUNDLE(
        folder, name="wvstudio.app", icon=icon, bundle_identifier="wvstudio",
        info_plist={"CFBundleExecutable": "wvstudio", "LSBackgroundOnly": False, "CFBundleDocumentTypes": [project]},
    )

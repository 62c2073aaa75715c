# PyInstaller's recipe. build_app.py runs it, after making the icon and gathering the licences.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

root = Path(SPECPATH).parent
icon = str(root / "build" / ("icon.icns" if sys.platform == "darwin" else "icon.ico"))
# A Mac's bundle must have everything in it before it is signed. Elsewhere they go beside the program.
licences = [(str(root / "build" / "third-party-licences"), "third-party-licences"), (str(root / "LICENSE"), ".")]

# What PyInstaller cannot find by following imports.
with_data = ("chardet", "dateparser", "latex2mathml", "opencc_purepy", "py3langid", "ziafont", "ziamath")
importing_by_name = ("wvstudio", "chardet", "dateparser", "huggingface_hub", "icu4py", "openTSNE", "pylatexenc", "ziafont", "ziamath")
with_versions = ("chardet", "icu4py", "numba", "numpy", "py3langid", "regex", "rjieba", "sentencex")  # a report lists them
with_versions += ("httpcore2", "httpx2", "huggingface_hub", "latex2mathml", "tokenizers")  # these libraries look them up
modules = [module for name in importing_by_name for module in collect_submodules(name)]

analysis = Analysis(
    [str(root / "wvstudio" / "__main__.py")],
    pathex=[str(root)],
    datas=[
        (str(root / "resources"), "wvstudio/resources"),
        *(licences if sys.platform == "darwin" else []),
        *(entry for name in with_data for entry in collect_data_files(name)),
        *(entry for name in with_versions for entry in copy_metadata(name)),
    ],
    hiddenimports=modules,
    runtime_hooks=[str(root / "packaging" / "kernel_cache.py")],
    excludes=[
        "distributed", "dask", "tkinter", "setuptools", "pytest", "matplotlib", "pyqtgraph.opengl",
        "PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtQml", "PySide6.QtQuick",
        "readline",  # unused, and under the GPL
        "hf_xet",  # downloads go through plain HTTP, which can be cancelled
    ],
    # Numba keys its cache on a kernel's source file. Without one it uses the working directory.
    # The rest runs from bytecode, since the application would compile a source file at every start.
    module_collection_mode={"wvstudio": "pyz+py", **{name: "py" for name in modules if name.endswith("_kernels")}},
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

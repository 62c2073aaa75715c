#!/bin/sh
# Puts this copy of wvstudio in the user's menu, and opens .wvs files with it.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/mime/packages" "$data/icons/hicolor/scalable/apps"
{ grep -v '^Exec=' "$here/wvstudio.desktop"; printf 'Exec="%s/wvstudio" %%F\n' "$here"; } \
  > "$data/applications/wvstudio.desktop"
cat "$here/wvstudio.xml" > "$data/mime/packages/wvstudio.xml"
cat "$here/wvstudio.svg" > "$data/icons/hicolor/scalable/apps/wvstudio.svg"
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "wvstudio is now in the applications menu. Keep the folder $here where it is."

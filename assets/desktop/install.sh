#!/bin/sh
# Puts mk61 into this user's ~/.local/bin and menu of applications.
set -eu
cd "$(dirname "$0")"
data=${XDG_DATA_HOME:-$HOME/.local/share}

install -D mk61 "$HOME/.local/bin/mk61"
install -D -m 644 mk61.svg "$data/icons/hicolor/scalable/apps/mk61.svg"
mkdir -p "$data/applications"
# A desktop does not always have ~/.local/bin on its PATH.
{
    grep -v '^Exec=' mk61.desktop
    printf 'Exec="%s" %%f\n' "$HOME/.local/bin/mk61"
} > "$data/applications/mk61.desktop"
echo "Installed $HOME/.local/bin/mk61"

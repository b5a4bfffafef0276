#!/usr/bin/env bash
# Builds GNU Backgammon for this processor from Debian's source package, which is the fair peer:
# Debian's own binary uses SSE2 alone. Needs Debian, with gnubg-data, libglib2.0-dev and dpkg-dev.
#
#     bench/build_gnubg.sh [FOLDER] && make bench GNUBG=build/gnubg/gnubg
set -euo pipefail
mkdir -p "${1:-build/gnubg}"
cd "${1:-build/gnubg}"

# apt keeps its lists of sources here, so the system's are left alone.
mkdir -p lists/partial
source /etc/os-release
keyring=/usr/share/keyrings/debian-archive-keyring.gpg
echo "deb-src [signed-by=$keyring] http://deb.debian.org/debian $VERSION_CODENAME main" >sources.list
apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
  -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/lists")
"${apt[@]}" update
"${apt[@]}" source gnubg

cd gnubg-*/
./configure --quiet --prefix=/usr --enable-simd=fma --without-gtk --without-board3d \
  --without-python --without-sqlite CFLAGS="-O3 -march=native"
make --silent -C lib
make --silent gnubg
cp gnubg ..

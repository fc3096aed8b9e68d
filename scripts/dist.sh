#!/bin/sh
# Writes the packages to dist/, from the programs in bin/. `make dist` calls it.
# usage: dist.sh VERSION LDFLAGS
set -eu
version=${1#v} ldflags=$2
system=$(go env GOOS) architecture=$(go env GOARCH)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
umask 022
rm -rf dist
mkdir dist

clients() {
	for target in linux/amd64 linux/arm64 darwin/arm64 darwin/amd64 windows/amd64; do
		name=albumen-client-$version-${target%/*}-${target#*/}
		[ "${target%/*}" != windows ] || name=$name.exe
		CGO_ENABLED=0 GOOS=${target%/*} GOARCH=${target#*/} go build -trimpath -ldflags "$ldflags" -o "dist/$name" ./cmd/albumen
	done
}

# The programs look for ONNX Runtime in ../lib/albumen.
copy_runtime() {
	ALBUMEN_MODELS_DIR=$stage/runtime bin/storage-api models install --runtime-only
	mkdir -p "$1/lib/albumen"
	cp -R "$stage"/runtime/* "$1/lib/albumen"
}

copy_manual() {
	mkdir -p "$1/deploy"
	cp -R README.md LICENSE docs "$1"
	cp -R deploy/nginx deploy/monitoring deploy/systemd "$1/deploy"
}

tarball() {
	name=albumen-$version-$system-$architecture
	mkdir -p "$stage/$name/scripts"
	cp -R bin "$stage/$name"
	cp scripts/system-libraries.sh "$stage/$name/scripts"
	[ "$system" != linux ] || copy_runtime "$stage/$name"
	copy_manual "$stage/$name"
	tar -czf "dist/$name.tar.gz" -C "$stage" "$name"
}

# What the programs link against comes from dpkg-shlibdeps, and what they load or run on demand from the script that installs it.
debian_dependencies() {
	mkdir "$stage/debian"
	: >"$stage/debian/control"
	linked=$(cd "$stage" && dpkg-shlibdeps -O root/usr/bin/* 2>/dev/null | sed 's/^shlibs:Depends=//')
	loaded=$(scripts/system-libraries.sh depends)
	echo "$linked, $loaded, adduser, ca-certificates, init-system-helpers"
}

debian_package() {
	root=$stage/root
	case $version in [0-9]*.*) ;; *) version=0.0.0+$version ;; esac # a commit with no tag
	version=$(echo "$version" | tr - .)
	install -D -t "$root/usr/bin" bin/*
	copy_runtime "$root/usr"
	install -D -m 644 -t "$root/lib/systemd/system" deploy/systemd/albumen.service
	install -D -m 640 -t "$root/etc/albumen" deploy/systemd/albumen.env
	install -D -t "$root/DEBIAN" deploy/debian/*
	copy_manual "$root/usr/share/doc/albumen"
	mv "$root/usr/share/doc/albumen/LICENSE" "$root/usr/share/doc/albumen/copyright"
	echo /etc/albumen/albumen.env >"$root/DEBIAN/conffiles"
	depends=$(debian_dependencies)
	cat >"$root/DEBIAN/control" <<-END
		Package: albumen
		Version: $version
		Architecture: $(dpkg --print-architecture)
		Maintainer: The Albumen authors
		Section: web
		Priority: optional
		Installed-Size: $(du -sk "$root" | cut -f1)
		Depends: $depends
		Description: self-hosted photo and video album
		 One process with no services, or a cluster. Includes the command-line client.
	END
	dpkg-deb --root-owner-group -Zxz -z1 --build "$root" dist >/dev/null
}

clients
tarball
if command -v dpkg-deb >/dev/null; then
	debian_package
else
	echo "No Debian package: that is built on Debian or Ubuntu."
fi
(cd dist && shasum -a 256 -- * >SHA256SUMS && ls)

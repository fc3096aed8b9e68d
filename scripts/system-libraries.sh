#!/bin/sh
# Installs the system packages that are missing, with apt or Homebrew, and does nothing if none is.
#
#   system-libraries.sh           to build and run
#   system-libraries.sh test      also what the tests and benchmarks use
#   system-libraries.sh runtime   only to run a built program, as in a container image
#   system-libraries.sh deploy    what `make test-deploy` uses (apt only)
#   system-libraries.sh depends   installs nothing, and prints the runtime's packages for a Debian package
set -eu

purpose=${1:-build}
case $purpose in
build | test | runtime | deploy | depends) ;;
*)
	echo "usage: $0 [test|runtime|deploy|depends]" >&2
	exit 2
	;;
esac

# A package is named by its alternatives, "a|b": libraries change their names between releases.
apt_packages() {
	echo 'ffmpeg libturbojpeg0|libturbojpeg libvips42|libvips42t64 libraw20|libraw23t64|libraw23|libraw24|libraw25'
	echo 'tesseract-ocr tesseract-ocr-kor'
	case $purpose in
	runtime | depends) return ;;
	deploy) echo 'dpkg-dev openssl systemd' && return ;;
	esac
	echo 'gcc libc6-dev pkgconf|pkg-config libturbojpeg0-dev libavcodec-dev libavformat-dev libswscale-dev libraw-dev'
	[ "$purpose" = build ] && return
	echo 'libvips-tools libraw-bin libimage-exiftool-perl python3 strace litmus nextcloud-desktop-cmd'
	echo 'fonts-nanum'
	# The whole browser is for benchmarks. Journeys use its lighter shell where the system offers one.
	has_chromium || echo 'chromium|chromium-browser chromium-headless-shell|chromium|chromium-browser'
	has_firefox || echo 'firefox-esr|firefox'
	# WebKit, a screen for it, and its video decoders
	echo 'gir1.2-webkit2-4.1 python3-gi xvfb xauth gstreamer1.0-libav gstreamer1.0-plugins-bad'
}

has_firefox() {
	command -v firefox-esr >/dev/null || command -v firefox >/dev/null || [ -d /Applications/Firefox.app ]
}

has_chromium() {
	for browser in chromium chromium-browser google-chrome; do
		command -v $browser >/dev/null && return
	done
	[ -d /Applications/Chromium.app ] || [ -d '/Applications/Google Chrome.app' ]
}

as_root() {
	if [ "$(id -u)" = 0 ]; then
		"$@"
	elif command -v sudo >/dev/null; then
		sudo "$@"
	else
		echo "This needs root, and there is no sudo. As root, run: $0 $purpose" >&2
		exit 1
	fi
}

with_apt() {
	installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p')
	missing=
	for package in $(apt_packages); do
		echo "$installed" | grep -qxE "$package" || missing="$missing $package"
	done
	[ -z "$missing" ] && return
	echo "Some system packages are missing. Updating apt's lists to install them."
	as_root apt-get update -qq || echo "Some of apt's lists could not be updated; going on with the rest." >&2
	chosen=
	for package in $missing; do
		choice=${package%%|*}
		for name in $(echo "$package" | tr '|' ' '); do
			if LC_ALL=C apt-cache policy "$name" | grep -q 'Candidate: [0-9]'; then
				choice=$name
				break
			fi
		done
		chosen="$chosen $choice"
	done
	echo "Installing with apt:$chosen"
	# shellcheck disable=SC2086 # a list of words
	as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $chosen
}

with_homebrew() {
	prefix=$(brew --prefix)
	missing=
	for formula in pkgconf jpeg-turbo ffmpeg vips libraw $([ "$purpose" != test ] || echo exiftool); do
		[ -d "$prefix/opt/$formula" ] || missing="$missing $formula"
	done
	if [ -n "$missing" ]; then
		echo "Installing with Homebrew:$missing"
		# shellcheck disable=SC2086 # a list of words
		brew install $missing
	fi
	if [ "$purpose" = test ] && ! has_chromium; then
		echo "Installing with Homebrew: google-chrome"
		brew install --cask google-chrome
	fi
	if [ "$purpose" = test ] && ! has_firefox; then
		echo "Installing with Homebrew: firefox"
		brew install --cask firefox
	fi
}

if [ "$purpose" = depends ]; then
	apt_packages | sed 's/ /, /g; s/|/ | /g'
elif command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
	with_apt
elif command -v brew >/dev/null; then
	with_homebrew
elif ! command -v ffmpeg >/dev/null || ! pkg-config --exists libturbojpeg libavcodec libavformat libswscale libraw; then
	echo "Found neither apt nor Homebrew. Install a C compiler, pkg-config, libvips, and TurboJPEG, FFmpeg and LibRaw" >&2
	echo "with their headers, then try again." >&2
	exit 1
fi

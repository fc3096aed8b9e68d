#!/usr/bin/env bash
# Runs the benchmarks that `make bench` has built, or only the named ones.
# usage: run.sh FOLDER_OF_JPEGS FOLDER_OF_ANY_FORMATS [NAME...]
# Generated libraries stay in BENCH_DIR, if that is set, for the next run. The neighbours need room for 20,000 of the JPEGs.
# Recognition takes the models of ALBUMEN_MODELS_DIR, the JPEGs of SCENES if that is set, and a command to compare with from BASELINE.
set -euo pipefail
photos=$1 formats=$2
shift 2
tools=.tools/bench
work=${BENCH_DIR:-$(mktemp -d)}
[ -n "${BENCH_DIR:-}" ] || trap 'rm -rf "$work"' EXIT
mkdir -p "$work"

ten_million=(--users 300 --media 1000000 --one-day 70000 --others 30101 --copies)
a_household=(--users 4 --media 250000 --others 250000)
a_crowd=(--users 300 --media 1000 --others 1000)

embedded() { ALBUMEN_DATA_DIR=$work/$1 "${@:2}"; }
cluster() { ALBUMEN_DATA_DIR=$work/$1 .tools/localcluster "${@:2}"; }
# A replica would only double the time that ten million rows take to generate.
# shellcheck disable=SC2016 # the inner shell expands these
primary() { cluster "$1" sh -c 'ALBUMEN_MYSQL_DSN="$ALBUMEN_MYSQL_DSN?sql_log_bin=0" ALBUMEN_MYSQL_REPLICA_DSN= exec "$@"' sh "${@:2}"; }

seed() { # PROFILE FOLDER ARGUMENT...
	[ -e "$work/$2.seeded" ] && return
	rm -rf "${work:?}/$2"
	"$1" "$2" $tools/seed "${@:3}"
	touch "$work/$2.seeded"
}
scale() { "$1" "$2" $tools/scale -photos "$photos" -data "$work/$2" "${@:3}"; }

measure() {
	case $1 in
	ingest) $tools/ingest "$photos" && $tools/scale -photos "$photos" cores ;;
	recognition) $tools/recognition -baseline "${BASELINE:-}" "${SCENES:-$photos}" ;;
	phones | folders) $tools/"$1" "$photos" ;;
	folders-flat) $tools/folders -photos 0 -flat "$photos" ;;
	formats) $tools/formats "$formats" ;;
	idle | upload | large | delete | operations) $tools/scale -photos "$photos" "$1" ;;
	upload-cluster | large-cluster | delete-cluster | operations-cluster) scale cluster "$1" "${1%-cluster}" && rm -rf "${work:?}/$1" ;;
	pages) seed embedded sqlite "${ten_million[@]}" && scale embedded sqlite pages ;;
	pages-mysql) seed primary mysql "${ten_million[@]}" && scale primary mysql pages ;;
	household) seed embedded "$1" "${a_household[@]}" --overlap 0.05 && scale embedded "$1" household ;;
	household-overlap) seed embedded "$1" "${a_household[@]}" --overlap 0.8 && scale embedded "$1" household ;;
	household-mysql) seed primary "$1" "${a_household[@]}" --overlap 0.8 && scale primary "$1" household ;;
	load | saturate | neighbours) seed embedded crowd "${a_crowd[@]}" && scale embedded crowd "$1" ;;
	load-cluster | saturate-cluster | neighbours-cluster) seed cluster crowds "${a_crowd[@]}" --copies && scale cluster crowds "${1%-cluster}" ;;
	light-cluster) seed cluster crowds "${a_crowd[@]}" --copies && scale cluster crowds -upload-share 0.1 -duration 1m load saturate ;;
	search) seed embedded search --media 200000 --vectors && embedded search $tools/search ;;
	search-small) seed embedded "$1" --media 2000 --vectors && embedded "$1" $tools/search ;;
	search-million) seed embedded "$1" --media 1000000 --vectors && embedded "$1" $tools/search ;;
	search-household) seed embedded "$1" "${a_household[@]}" --overlap 0.05 --vectors && embedded "$1" $tools/search -partners 3 ;;
	search-mysql) seed primary "$1" --media 200000 --vectors && primary "$1" $tools/search ;;
	editing) seed embedded "$1" --media 200000 && embedded "$1" $tools/editing ;;
	editing-small) seed embedded "$1" --media 2000 && embedded "$1" $tools/editing ;;
	editing-mysql) seed primary "$1" --media 200000 && primary "$1" $tools/editing ;;
	cli) $tools/cli -samples "$photos" ;;
	heartbeat | feed | backup | video) $tools/"$1" ;;
	feed-cluster) cluster "$1" $tools/feed && rm -rf "${work:?}/$1" ;;
	tidying) $tools/scale -photos "$photos" copies tidying && go test -run NONE -bench . ./internal/media/likeness ;;
	people) go test -run NONE -bench People -benchtime 1x ./internal/library/people ;;
	people-cluster) .tools/localcluster -test "$0" "$photos" "$formats" people ;;
	signer) go test -run NONE -bench StencilAgainstTheSDK ./internal/store/blob/s3 ;;
	web) npm --prefix web run bench ;;
	*) echo "There is no benchmark named $1." >&2 && return 2 ;;
	esac
}

[ $# -gt 0 ] || set -- ingest formats idle {upload,large,neighbours}{,-cluster} light-cluster {saturate,load}{,-cluster} \
	delete{,-cluster} operations tidying cli phones folders{,-flat} recognition people{,-cluster} \
	search{-small,,-million,-household,-mysql} editing{-small,,-mysql} heartbeat feed{,-cluster} signer backup video web \
	household{,-overlap,-mysql} pages{,-mysql}
for name; do
	printf '\n#### %s\n' "$name"
	sync # or this one would pay for writing out what the last one left
	measure "$name"
done

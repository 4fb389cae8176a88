#!/bin/sh
# Plays the first legal move. A test puts lines of its own before these, and may define `think`.
while read -r line; do
    id=${line#*\"id\":} result=
    case $line in *'"cmd":"go"'*)
        command -v think >/dev/null && think
        move=${line#*\"searchmoves\":\[\"}
        result="\"bestmove\":\"${move%%\"*}\"" ;;
    esac
    echo "{\"id\":${id%%,*},\"result\":{$result}}"
done

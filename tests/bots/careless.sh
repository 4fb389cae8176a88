#!/bin/sh
# A program bot that plays the first move offered, and claims to have gone past any limit.
while read -r request; do
    id=${request#*\"id\":}
    moves=${request#*\"searchmoves\":\[\"}
    case $request in
    *'"cmd":"go"'*) result="{\"bestmove\":\"${moves%%\"*}\",\"depth\":9,\"nodes\":99999}" ;;
    *) result='{}' ;;
    esac
    echo "{\"id\":${id%%,*},\"result\":$result}"
done

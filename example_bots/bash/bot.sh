#!/usr/bin/env bash
# A Seven Letter Word bot. Its strategy is bid and word; the rest speaks the protocol.
# Print your own notes with >&2: they go to the bot's log.
# Both functions set $answer, since capturing their output would cost a process for each move.

export LC_ALL=C # grep is many times faster on plain bytes
shopt -s extglob

# Pay for the letters that sevens are made of, but not for a second copy.
bid() {
  local letter=$1 rack=$2 points=$3
  if [[ $rack == *"$letter"* ]]; then
    answer=0
  elif [[ AEILNRST == *"$letter"* ]]; then
    answer=6
  else
    answer=2
  fi
  if ((answer > points)); then answer=$points; fi
}

# The word that scores most, or "-" for none.
# grep finds the words with no other letters than the rack's, and awk checks and scores those few.
# It leaves out the tiles that some sets have beyond A to Z, such as Ñ and [CH].
word() {
  local rack=${1//\[+([!\]])\]/}
  rack=${rack//[!A-Z]/}
  answer=$(grep -x "[-$rack]*" "$words" | awk -v rack="$rack" -v values="$values" -v bonus="$bonus" '
    BEGIN {
      for (i = split(values, pairs); i > 0; i -= 2) value[pairs[i - 1]] = pairs[i]
      best = "-"
    }
    {
      left = rack
      score = length($0) == 7 ? bonus : 0
      for (i = 1; i <= length($0); i++) {
        letter = substr($0, i, 1)
        place = index(left, letter)
        if (!place) next
        left = substr(left, 1, place - 1) substr(left, place + 1)
        score += value[letter]
      }
      if (score > top) { top = score; best = $0 }
    }
    END { print best }')
}

set -f # a line is split into fields below, and a * in it must stay a *
values=
while read -r verb rest; do
  set -- $rest
  case $verb in
    words) # words <path>
      words=$rest ;;
    tile) # tile <letter> <count> <value>
      values+="$1 $3 " ;;
    game) # game <seat> <players> <hidden> <rounds> <points> <bonus> <seed>
      bonus=$6 ;;
    ready) # ready <id> <ms>
      echo "ready $1" ;;
    bid) # bid <id> <ms> <letter> <points> <rack or -> <auctions left>
      bid "$3" "${5#-}" "$4"
      echo "bid $1 $answer" ;;
    word) # word <id> <ms> <rack>
      word "$3"
      echo "word $1 $answer" ;;
    quit)
      break ;;
  esac
done

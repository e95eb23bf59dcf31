// A Seven Letter Word bot. Its strategy is bid and word; the rest speaks the protocol.
// Print your own notes with the log package: they go to the bot's log.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"
)

var (
	words  []string
	values = map[rune]int{}
	bonus  int
)

// bid pays for the letters that sevens are made of, but not for a second copy.
func bid(letter, rack string, points int) int {
	worth := 2
	if strings.Contains(rack, letter) {
		worth = 0
	} else if strings.Contains("AEILNRST", letter) {
		worth = 6
	}
	if worth > points {
		return points
	}
	return worth
}

// word returns the word that scores most, or "-" for none.
func word(rack string) string {
	best, bestScore := "-", 0
	for _, candidate := range words {
		if canSpell(candidate, rack) && score(candidate) > bestScore {
			best, bestScore = candidate, score(candidate)
		}
	}
	return best
}

func canSpell(word, rack string) bool {
	for i := range word {
		letter := word[i : i+1]
		if strings.Count(word, letter) > strings.Count(rack, letter) {
			return false
		}
	}
	return true
}

func score(word string) (sum int) {
	for _, letter := range word {
		sum += values[letter]
	}
	if len(word) == 7 {
		sum += bonus
	}
	return sum
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	// os.Stdout has no buffer, so fmt.Println is enough for a reply.
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		fields := strings.Split(input.Text(), " ")
		switch fields[0] {
		case "words": // words <path>
			path := strings.TrimPrefix(input.Text(), "words ")
			words = strings.Fields(string(must(os.ReadFile(path))))
		case "tile": // tile <letter> <count> <value>
			values[rune(fields[1][0])] = must(strconv.Atoi(fields[3]))
		case "game": // game <seat> <players> <hidden> <rounds> <points> <bonus> <seed>
			bonus = must(strconv.Atoi(fields[6]))
		case "ready": // ready <id> <ms>
			fmt.Println("ready", fields[1])
		case "bid": // bid <id> <ms> <letter> <points> <rack or -> <auctions left>
			rack, points := strings.Trim(fields[5], "-"), must(strconv.Atoi(fields[4]))
			fmt.Println("bid", fields[1], bid(fields[3], rack, points))
		case "word": // word <id> <ms> <rack>
			fmt.Println("word", fields[1], word(fields[3]))
		case "quit":
			return
		}
	}
}

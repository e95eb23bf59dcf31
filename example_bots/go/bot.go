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
	"unicode/utf8"
)

var (
	words  [][]string
	values = map[string]int{}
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
	best, bestScore, held := "-", 0, tiles(rack)
	for _, candidate := range words {
		if canSpell(candidate, held) && score(candidate) > bestScore {
			best, bestScore = strings.Join(candidate, ""), score(candidate)
		}
	}
	return best
}

// tiles splits a word or a rack. In some sets a tile is several letters, such as [CH].
func tiles(text string) []string {
	found := make([]string, 0, len(text))
	for text != "" {
		_, size := utf8.DecodeRuneInString(text)
		if text[0] == '[' {
			size = strings.Index(text, "]") + 1
		}
		found, text = append(found, text[:size]), text[size:]
	}
	return found
}

func copies(tiles []string, letter string) (count int) {
	for _, tile := range tiles {
		if tile == letter {
			count++
		}
	}
	return count
}

func canSpell(word, rack []string) bool {
	for _, letter := range word {
		if copies(word, letter) > copies(rack, letter) {
			return false
		}
	}
	return true
}

func score(word []string) (sum int) {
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
			for _, text := range strings.Fields(string(must(os.ReadFile(path)))) {
				words = append(words, tiles(text))
			}
		case "tile": // tile <letter> <count> <value>
			values[fields[1]] = must(strconv.Atoi(fields[3]))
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

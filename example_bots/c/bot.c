// A Seven Letter Word bot. Its strategy is bid() and word(); the rest speaks the protocol.
// Print your own notes to stderr: they go to the bot's log.

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RACK_SIZE = 7, FIELD_SIZE = 256 };

typedef struct {
    char text[RACK_SIZE + 1];
    unsigned letters; // one bit for each letter that it uses
} Word;

static Word *words;
static size_t word_count;
static int values[26];
static int bonus;

// Some sets have tiles beyond A to Z, such as Ñ and [CH]. This bot leaves them out of its words.
static bool is_plain(const char *text) { return !text[strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")]; }

static char *plain_tiles(char *rack) {
    char *end = rack;
    for (const char *at = rack; *at; at++) {
        if (*at == '[') at = strchr(at, ']');
        if (*at >= 'A' && *at <= 'Z') *end++ = *at;
    }
    *end = '\0';
    return rack;
}

static unsigned letters_in(const char *text) {
    unsigned letters = 0;
    for (; *text; text++) letters |= 1u << (*text - 'A');
    return letters;
}

static bool can_spell(const char *text, const char *rack) {
    int held[26] = {0};
    for (; *rack; rack++) held[*rack - 'A']++;
    for (; *text; text++)
        if (held[*text - 'A']-- == 0) return false;
    return true;
}

static int score(const char *text) {
    int sum = strlen(text) == RACK_SIZE ? bonus : 0;
    for (; *text; text++) sum += values[*text - 'A'];
    return sum;
}

// Pay for the letters that sevens are made of, but not for a second copy.
static int bid(const char *letter, const char *rack, int points) {
    if (strstr(rack, letter)) return 0;
    int worth = strstr("AEILNRST", letter) ? 6 : 2;
    return worth < points ? worth : points;
}

// The word that scores most, or "-" for none.
static const char *word(const char *rack) {
    const char *best = "";
    unsigned missing = ~letters_in(rack);
    for (size_t i = 0; i < word_count; i++) {
        const char *text = words[i].text;
        if (!(words[i].letters & missing) && can_spell(text, rack) && score(text) > score(best)) best = text;
    }
    return *best ? best : "-";
}

static void load_words(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        exit(1);
    }
    size_t capacity = 0;
    for (char text[FIELD_SIZE]; fscanf(file, "%255s", text) == 1;) {
        if (!is_plain(text)) continue;
        if (word_count == capacity) {
            capacity = 2 * capacity + 1024;
            if (!(words = realloc(words, capacity * sizeof *words))) abort();
        }
        strcpy(words[word_count].text, text);
        words[word_count++].letters = letters_in(text);
    }
    fclose(file);
}

int main(void) {
    char line[8192], verb[16], rack[FIELD_SIZE], letter[FIELD_SIZE];
    int id, number;
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\n")] = '\0';
        int used;
        if (sscanf(line, "%15s %n", verb, &used) != 1) continue;
        const char *rest = line + used;

        if (!strcmp(verb, "words")) { // words <path>
            load_words(rest);
        } else if (!strcmp(verb, "tile")) { // tile <letter> <count> <value>
            sscanf(rest, "%255s %*d %d", letter, &number);
            if (is_plain(letter)) values[*letter - 'A'] = number;
        } else if (!strcmp(verb, "game")) { // game <seat> <players> <hidden> <rounds> <points> <bonus> <seed>
            sscanf(rest, "%*d %*d %*d %*d %*d %d", &bonus);
        } else if (!strcmp(verb, "ready")) { // ready <id> <ms>
            printf("ready %d\n", atoi(rest));
        } else if (!strcmp(verb, "bid")) { // bid <id> <ms> <letter> <points> <rack or -> <auctions left>
            sscanf(rest, "%d %*d %255s %d %255s", &id, letter, &number, rack);
            printf("bid %d %d\n", id, bid(letter, *rack == '-' ? "" : rack, number));
        } else if (!strcmp(verb, "word")) { // word <id> <ms> <rack>
            sscanf(rest, "%d %*d %255s", &id, rack);
            printf("word %d %s\n", id, word(plain_tiles(rack)));
        } else if (!strcmp(verb, "quit")) {
            break;
        }
        fflush(stdout); // or the reply would wait in a buffer
    }
    return 0;
}

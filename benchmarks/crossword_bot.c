/* The cheapest bot that plays whole crossword games. Its word list is every string of two to four letters,
 * so it need only find room: it makes the first placement of the most tiles that leaves no longer run. */
#include <stdio.h>
#include <string.h>

enum { LONGEST = 4, ROW = 16, CENTRE = 7 * ROW + 7, SQUARES = 15 * ROW - 1 };
static char rows[256];

static int is_empty(int at) { return at >= 0 && at < SQUARES && rows[at] == '.'; }
static int has_tile(int at) { return at >= 0 && at < SQUARES && rows[at] >= 'A'; }

static int run(int at, int step) { return has_tile(at + step) ? 1 + run(at + step, step) : 0; }

/* How many tiles this word would place, or 0 if it is illegal. */
static int tiles(int start, int step, int length) {
    int side = ROW + 1 - step, count = 0, touches = 0;
    if (has_tile(start - step) || has_tile(start + length * step)) return 0;
    for (int at = start; length--; at += step) {
        if (!is_empty(at) && !has_tile(at)) return 0;
        int beside = is_empty(at) ? run(at, side) + run(at, -side) : 0;
        if (beside >= LONGEST) return 0;
        count += is_empty(at);
        touches |= beside || has_tile(at) || at == CENTRE;
    }
    return touches ? count : 0;
}

static void move(int id, const char *rack) {
    int held = strlen(rack), most = 0, start = 0, step = 0, length = 0;
    for (int at = 0; at < SQUARES && most < LONGEST; at++)
        for (int way = 1; way <= ROW; way += ROW - 1)
            for (int size = 2, count; size <= LONGEST; size++)
                if ((count = tiles(at, way, size)) > most && count <= held)
                    most = count, start = at, step = way, length = size;
    char word[LONGEST + 1] = "", column = 'A' + start % ROW;
    for (int n = 0; n < length; n++) {
        char letter = has_tile(start + n * step) ? rows[start + n * step] : *rack++;
        word[n] = letter == '?' ? 'e' : letter;
    }
    if (!most) printf("move %d pass\n", id);
    else if (step == 1) printf("move %d %d%c %s\n", id, start / ROW + 1, column, word);
    else printf("move %d %c%d %s\n", id, column, start / ROW + 1, word);
}

int main(void) {
    char line[4096], rack[8];
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int id; fgets(line, sizeof line, stdin);) {
        if (sscanf(line, "move %d %*d %255s %7s", &id, rows, rack) == 3) move(id, rack);
        else if (sscanf(line, "ready %d", &id) == 1) printf("ready %d\n", id);
    }
}

/* The cheapest honest bot: it bids 0 to 10 from its game seed, within its points, and names no word.
 * Usage: trivial_bot [compute MS | sleep MS | announce] */
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static char input[1 << 16];
static unsigned dice;
static long compute_ms, sleep_ms;

static void think(void) {
    if (sleep_ms) usleep(sleep_ms * 1000);
    if (!compute_ms) return;
    for (clock_t until = clock() + compute_ms * (CLOCKS_PER_SEC / 1000); clock() < until;) {}
}

static char *field(char *line, int number) {
    while (number--) line = strchr(line, ' ') + 1;
    return line;
}

static void reply(char *line, const char *answer, size_t length) {
    char output[64];
    size_t opening = field(line, 2) - line;
    memcpy(output, line, opening);
    memcpy(output + opening, answer, length);
    if (write(1, output, opening + length) < 0) exit(1);
}

static void handle(char *line) {
    if (!strncmp(line, "bid ", 4)) {
        think();
        dice = dice * 1664525 + 1013904223;
        int amount = (dice >> 16) % 11, points = atoi(field(line, 4));
        if (amount > points) amount = points;
        char digit[] = {'0' + amount, '\n'};
        amount == 10 ? reply(line, "10\n", 3) : reply(line, digit, 2);
    } else if (!strncmp(line, "word ", 5)) {
        think();
        reply(line, "-\n", 2);
    } else if (!strncmp(line, "ready ", 6)) {
        reply(line, "\n", 1);
    } else if (!strncmp(line, "game ", 5)) {
        dice = atoi(field(line, 7));
    }
}

int main(int count, char **arguments) {
    if (count == 3) *(strcmp(arguments[1], "sleep") ? &compute_ms : &sleep_ms) = atol(arguments[2]);
    if (count == 2 && write(2, "started\n", 8) < 0) return 1;
    size_t held = 0;
    for (ssize_t got; (got = read(0, input + held, sizeof input - held)) > 0;) {
        char *line = input, *stop = input + held + got;
        for (char *end; (end = memchr(line, '\n', stop - line)); line = end + 1) handle(line);
        held = stop - line;
        memmove(input, line, held);
    }
}

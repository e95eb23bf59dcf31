/* The floor: nothing but the round trips. Usage: floor BOT PLAYERS AUCTIONS plain|batch.
 * `batch` schedules the bots as the arena does. Prints the seconds taken. */
#define _GNU_SOURCE
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

int main(int count, char **arguments) {
    if (count != 5) return 2;
    int players = atoi(arguments[2]), auctions = atoi(arguments[3]), to[14], from[14];
    int batch = !strcmp(arguments[4], "batch");
    char request[256] = "sold E 1 7", reply[256];
    for (int seat = 0; seat < players; seat++) {
        int down[2], up[2];
        if (pipe(down) || pipe(up)) return 1;
        if (!fork()) {
            dup2(down[0], 0);
            dup2(up[1], 1);
            for (int open = 3; open < 64; open++) close(open);
            if (batch) sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
            execl(arguments[1], arguments[1], (char *)NULL);
            _exit(1);
        }
        close(down[0]);
        close(up[1]);
        to[seat] = down[1];
        from[seat] = up[0];
        strcat(request, " 5");
    }
    size_t length = strlen(strcat(request, "\nbid 12345 1000 E 100 AEINR 9\n"));

    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    while (auctions--) {
        for (int seat = 0; seat < players; seat++)
            if (write(to[seat], request, length) < 0) return 1;
        if (batch) sched_yield();
        for (int seat = 0; seat < players; seat++)
            if (read(from[seat], reply, sizeof reply) <= 0) return 1;
    }
    clock_gettime(CLOCK_MONOTONIC, &end);
    printf("%f\n", end.tv_sec - start.tv_sec + (end.tv_nsec - start.tv_nsec) / 1e9);
}

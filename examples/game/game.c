/* A game that links only an exported kernel, and none of noisec: game [SEED] */
#include <stdio.h>
#include <stdlib.h>

#include "island.h"

enum { columns = 72, rows = 28 };

static char symbol(float height) {
    return (char)(height < 0 ? '~' : height < 12 ? ':' : height < 70 ? '.' : '^');
}

int main(int argc, char** argv) {
    static char scratch[ISLAND_SCRATCH_BYTES];
    static float heights[rows][columns];

    island_options options = island_default_options();
    options.seed = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
    options.ruggedness = 0.8;

    /* A letter is twice as high as it is wide. */
    const island_grid view = {
        .size = {columns, rows}, .step = {18, 36}, .start = {-columns / 2, -rows / 2}};
    float landing = 0;
    int32_t status = island_fill(&options, &view, heights[0], scratch);
    if (status == 0) {
        status = island_sample(&options, 0, 0, &landing);
    }
    if (status != 0) {
        (void)fprintf(stderr, "%s\n", island_status_text(status));
        return 1;
    }

    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            putchar(symbol(heights[row][column]));
        }
        putchar('\n');
    }
    printf("You land at %.3f m, in world %s.\n", landing, ISLAND_FINGERPRINT);
    return 0;
}

/* Scrolls a map down the terminal, and reloads its script whenever the file changes. A script with
 * errors is reported, and the last good one goes on running. Press Enter to quit.
 *
 *     reload ../terrain.noise
 */
#include <noisec/noisec.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WIDTH 72
#define FRAME_MILLISECONDS 100

/* Returns text to free, or NULL. */
static char* read_file(const char* path) {
    FILE* file = fopen(path, "rb");
    if (file == NULL) {
        return NULL;
    }
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char* text = size >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size + 1) : NULL;
    if (text != NULL) {
        text[fread(text, 1, (size_t)size, file)] = '\0';
    }
    fclose(file);
    return text;
}

static noisec_status fill_row(const noisec_generator* map, int64_t row, float* heights) {
    const noisec_grid grid = {.struct_size = sizeof grid,
                              .dims = 2,
                              .size = {WIDTH, 1},
                              .step = {8, 16},
                              .start = {0, row}};
    const noisec_fill_options options = {.struct_size = sizeof options, .seed = 42};
    return noisec_generator_fill(map, &grid, &options, heights, WIDTH);
}

/* Returns a generator for the script's first output, or NULL after printing what is wrong. */
static noisec_generator* load(const noisec_engine* engine, const char* name, const char* script) {
    const noisec_compile_options options = {.struct_size = sizeof options, .name = name};
    noisec_program* program = NULL;
    noisec_generator* map = NULL;
    float heights[WIDTH];
    /* The trial row finds a script that is sound, but has no 2D samples. */
    if (noisec_compile(script, strlen(script), &options, &program, NULL) != NOISEC_OK ||
        noisec_engine_load(engine, program, NULL, &map) != NOISEC_OK ||
        fill_row(map, 0, heights) != NOISEC_OK) {
        fprintf(stderr, "%s\n", noisec_last_error());
        noisec_generator_destroy(map);
        map = NULL;
    }
    noisec_program_destroy(program); /* A generator keeps what it needs. */
    return map;
}

static void draw_row(const noisec_generator* map, int64_t row) {
    float heights[WIDTH];
    if (fill_row(map, row, heights) != NOISEC_OK) {
        fprintf(stderr, "%s\n", noisec_last_error());
        return;
    }
    for (int x = 0; x < WIDTH; ++x) {
        putchar(heights[x] < 0 ? '~' : heights[x] < 30 ? '.' : '^');
    }
    putchar('\n');
    fflush(stdout);
}

/* Waits for the next frame, and returns 0 if there was input. */
static int next_frame(void) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&input, 1, FRAME_MILLISECONDS) <= 0;
}

/* Takes over `script`, the file's first text. */
static void run(const noisec_engine* engine, const char* path, char* script) {
    noisec_generator* map = load(engine, path, script);
    for (int64_t row = 0; next_frame(); ++row) {
        /* An editor may remove the file for a moment as it saves. */
        char* latest = read_file(path);
        if (latest != NULL && strcmp(latest, script) != 0) {
            /* This does not wait for the JIT: the new script is interpreted until then. */
            noisec_generator* fresh = load(engine, path, latest);
            if (fresh != NULL) {
                noisec_generator_destroy(map);
                map = fresh;
            }
        }
        if (latest != NULL) {
            free(script);
            script = latest;
        }
        if (map != NULL) {
            draw_row(map, row);
        }
    }
    noisec_generator_destroy(map);
    free(script);
}

int main(int argc, char** argv) {
    if (argc != 2) {
        fputs("usage: reload SCRIPT\n", stderr);
        return 2;
    }
    char* script = read_file(argv[1]);
    if (script == NULL) {
        perror(argv[1]);
        return 1;
    }
    noisec_jit* jit = NULL;
    noisec_engine* engine = NULL;
    if (noisec_jit_create(NOISEC_SIMD_BEST, &jit) != NOISEC_OK ||
        noisec_engine_create(jit, NULL, &engine) != NOISEC_OK) {
        fprintf(stderr, "%s\n", noisec_last_error());
        noisec_jit_destroy(jit);
        free(script);
        return 1;
    }
    noisec_jit_destroy(jit);

    run(engine, argv[1], script);
    noisec_engine_destroy(engine);
    return 0;
}

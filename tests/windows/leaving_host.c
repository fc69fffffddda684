/* Uses the DLL from threads that come and go, and ends while the JIT compiles a script:
 * leaving_host SCRIPT MILLISECONDS. It prints how many threads the first large fill added. */
#include <noisec/noisec.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

/* It needs windows.h before it. */
#include <tlhelp32.h>

enum { side = 1024 };
static float values[side * side];
static noisec_engine* engine;
static noisec_generator* hills;

static void check(noisec_status status) {
    if (status != NOISEC_OK) {
        (void)fprintf(stderr, "%s\n", noisec_last_error());
        abort();
    }
}

static noisec_generator* load(const char* script, int32_t backend) {
    const noisec_load_options options = {.struct_size = sizeof options, .backend = backend};
    noisec_program* program = NULL;
    noisec_generator* generator = NULL;
    check(noisec_compile(script, NOISEC_ZERO_TERMINATED, NULL, &program, NULL));
    check(noisec_engine_load(engine, program, &options, &generator));
    noisec_program_destroy(program);
    return generator;
}

static void fill(const noisec_generator* generator, int64_t size) {
    const noisec_grid grid = {.struct_size = sizeof grid, .dims = 2, .size = {size, size}};
    check(noisec_generator_fill(generator, &grid, NULL, values, sizeof values / sizeof *values));
}

static int thread_count(void) {
    HANDLE all = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 thread = {.dwSize = sizeof thread};
    int count = 0;
    for (BOOL found = Thread32First(all, &thread); found; found = Thread32Next(all, &thread)) {
        count += thread.th32OwnerProcessID == GetCurrentProcessId();
    }
    CloseHandle(all);
    return count;
}

/* Both calls leave memory with the thread, for its end to free. */
static DWORD WINAPI visit(void* unused) {
    (void)unused;
    noisec_set_last_error("a message that is too long for the inside of a string");
    fill(hills, 16);
    return 0;
}

static void fill_once_more(void) {
    fill(hills, side);
}

int main(int argc, char** argv) {
    noisec_jit* jit = NULL;
    if (argc != 3 || atexit(fill_once_more) != 0) {
        return 2;
    }
    check(noisec_jit_create(NOISEC_SIMD_BEST, &jit));
    check(noisec_engine_create(jit, NULL, &engine));
    hills = load("fbm(simplex(), octaves: 3)", NOISEC_BACKEND_JIT);
    const int before = thread_count();
    fill(hills, side);
    printf("%d\n", thread_count() - before);
    for (int i = 0; i < 50; ++i) {
        HANDLE thread = CreateThread(NULL, 0, visit, NULL, 0, NULL);
        WaitForSingleObject(thread, INFINITE);
        CloseHandle(thread);
    }
    fill(load(argv[1], NOISEC_BACKEND_AUTO), 8);
    Sleep(strtoul(argv[2], NULL, 10));
    return 0;
}

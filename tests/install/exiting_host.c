/* Loads noisec on a second thread, as game engines do, and exits there while the JIT is at its
 * first compile: exiting_host LIBRARY MILLISECONDS */
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "noisec/noisec.h"

#define CALL(name, ...) ((__typeof__(name)*)dlsym(library, #name))(__VA_ARGS__)

/* It runs last, so that the compile has time to meet whatever the exit has destroyed. */
static void linger(void) {
    usleep(150000);
}

static void* run(void* given) {
    char** const arguments = (char**)given;
    void* const library = dlopen(arguments[1], RTLD_NOW);
    noisec_jit* jit = NULL;
    noisec_engine* engine = NULL;
    noisec_program* program = NULL;
    noisec_generator* generator = NULL;
    float value = 0;
    const int failed = library == NULL || CALL(noisec_jit_create, NOISEC_SIMD_BEST, &jit) ||
                       CALL(noisec_engine_create, jit, NULL, &engine) ||
                       CALL(noisec_compile, "warp(fbm(simplex()) + cellular())",
                            NOISEC_ZERO_TERMINATED, NULL, &program, NULL) ||
                       CALL(noisec_engine_load, engine, program, NULL, &generator) ||
                       CALL(noisec_generator_sample_3d, generator, 1, 2, 3, NULL, &value);
    usleep(1000 * (useconds_t)strtoul(arguments[2], NULL, 10));
    exit(failed);
}

int main(int argc, char** argv) {
    pthread_t thread = 0;
    if (argc == 3 && atexit(linger) == 0 && pthread_create(&thread, NULL, run, (void*)argv) == 0) {
        pthread_join(thread, NULL);
    }
    return 2;
}

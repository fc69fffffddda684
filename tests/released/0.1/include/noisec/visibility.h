#ifndef NOISEC_VISIBILITY_H
#define NOISEC_VISIBILITY_H

/* The shared libraries export what is marked NOISEC_API, and nothing else. A type inside such a
 * class is exported with it, unless it is marked NOISEC_HIDDEN. */
#if defined(__GNUC__) && !defined(_WIN32)
#define NOISEC_API __attribute__((visibility("default")))
#define NOISEC_HIDDEN __attribute__((visibility("hidden")))
#else
#define NOISEC_API
#define NOISEC_HIDDEN
#endif

#endif

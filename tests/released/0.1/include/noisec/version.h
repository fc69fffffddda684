#ifndef NOISEC_VERSION_H
#define NOISEC_VERSION_H

/* The version of these headers. The build reads it from here. */
#define NOISEC_VERSION_MAJOR 0
#define NOISEC_VERSION_MINOR 1
#define NOISEC_VERSION_PATCH 0

#endif

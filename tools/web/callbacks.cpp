// Gives JavaScript the addresses of its callbacks. To make such an address itself, it would have to
// compile WebAssembly, which some hosts forbid.

#include "noisec/noisec.h"

// These two are in callbacks.js.
extern "C" int32_t noisec_report_progress(void* user_data, double done);
extern "C" void noisec_ask_for_import(void* user_data, const char* path, const char* importer,
                                      noisec_import* request);

extern "C" noisec_progress noisec_progress_callback() {
    return noisec_report_progress;
}

extern "C" noisec_resolver noisec_resolver_callback() {
    return noisec_ask_for_import;
}

#include <new>

#include "c_api/boundary.hpp"

#define NOISEC_QUOTE(text) #text
#define NOISEC_DOTTED(major, minor, patch) \
    NOISEC_QUOTE(major) "." NOISEC_QUOTE(minor) "." NOISEC_QUOTE(patch)

namespace {

thread_local const char* last_error = "";

}  // namespace

void noisec::c_api::keep_message(const char* message) noexcept {
    // A host's own destructors may run after this thread's copy is gone, and still make calls.
    static thread_local bool has_ended = false;
    struct Copy {
        std::string text;
        ~Copy() {
            has_ended = true;
            last_error = "the message was not kept, since this thread is ending";
        }
    };
    if (has_ended) {
        return;
    }
    static thread_local Copy copy;
    try {
        last_error = copy.text.assign(optional_text(message)).c_str();
    } catch (const std::bad_alloc&) {
        last_error = "out of memory";
    }
}

const char* noisec_last_error() {
    return last_error;
}

void noisec_set_last_error(const char* message) {
    noisec::c_api::keep_message(message);
}

const char* noisec_status_name(noisec_status status) {
    switch (status) {
        case NOISEC_OK: return "NOISEC_OK";
        case NOISEC_ERROR_NULL: return "NOISEC_ERROR_NULL";
        case NOISEC_ERROR_ARGUMENT: return "NOISEC_ERROR_ARGUMENT";
        case NOISEC_ERROR_SHORT_BUFFER: return "NOISEC_ERROR_SHORT_BUFFER";
        case NOISEC_ERROR_STRUCT: return "NOISEC_ERROR_STRUCT";
        case NOISEC_ERROR_SCRIPT: return "NOISEC_ERROR_SCRIPT";
        case NOISEC_ERROR_FILE: return "NOISEC_ERROR_FILE";
        case NOISEC_ERROR_UNAVAILABLE: return "NOISEC_ERROR_UNAVAILABLE";
        case NOISEC_ERROR_MEMORY: return "NOISEC_ERROR_MEMORY";
        case NOISEC_ERROR_INTERNAL: return "NOISEC_ERROR_INTERNAL";
        case NOISEC_ERROR_CANCELLED: return "NOISEC_ERROR_CANCELLED";
        default: return "unknown";
    }
}

const char* noisec_version() {
    return NOISEC_DOTTED(NOISEC_VERSION_MAJOR, NOISEC_VERSION_MINOR, NOISEC_VERSION_PATCH);
}

#include "c_api/boundary.hpp"
#include "c_api/handles.hpp"

using namespace noisec::c_api;

noisec_status noisec_blob_data(const noisec_blob* blob, const char** data, uint64_t* size) {
    return guarded([&] {
        required(data, "data") = required(blob, "blob").bytes.c_str();
        if (size != nullptr) {
            *size = blob->bytes.size();
        }
    });
}

void noisec_blob_destroy(noisec_blob* blob) {
    delete blob;
}

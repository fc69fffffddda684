#include "noisec/error.hpp"
#include "tools/common/raster.hpp"

namespace noisec::inline tools {

Raster read_exr(const std::string& /*path*/) {
    throw Error("noisec reads no EXR in a browser; save it as a TIFF of floats");
}

}  // namespace noisec::inline tools

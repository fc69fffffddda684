#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "noisec/accelerator.hpp"
#include "noisec/visibility.h"

namespace noisec {

struct OpenClOptions {
    /// Part of the name of the device to use. By default any will do, and GPUs come first.
    std::string device{};
    /// The most memory to take on the device, in bytes; 0 leaves it to noisec.
    std::size_t memory_limit = 0;
};

/// An accelerator that runs on OpenCL. It is in noisec::compiler, and looks for a device only when
/// it is first offered a fill. Without one that gives the CPU's bits, it declines and says why.
///
///     noisec::Engine engine(noisec::jit(), {.accelerator = noisec::opencl()});
///     noisec::Generator terrain = engine.load(program, {.backend = noisec::BackendKind::gpu});
[[nodiscard]] NOISEC_API std::shared_ptr<Accelerator> opencl(const OpenClOptions& options = {});

}  // namespace noisec

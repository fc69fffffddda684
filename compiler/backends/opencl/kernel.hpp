#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "compiler/backends/opencl/device.hpp"
#include "runtime/backend/volume.hpp"
#include "runtime/fill/channels.hpp"
#include "runtime/lanes/type.hpp"

namespace noisec::cl {

/// The inputs of a fill, with the pixels of all its images and volumes as dense floats in one
/// array.
struct DeviceInputs {
    /// `bound` is what `bind_inputs` gave.
    DeviceInputs(std::span<const Parameter> parameters, std::span<const Bits> bound);

    [[nodiscard]] std::size_t bytes() const {
        return slots.size() * sizeof(Bits) + pixels.size() * sizeof(f32);
    }

    std::vector<Bits> slots;
    /// The first stands in for data that is not given.
    std::vector<f32> pixels{0};
};

/// What one fill brings.
struct Work {
    DeviceInputs inputs;
    std::vector<Channel> channels;
    std::vector<TypedBuffer> buffers;
    /// If given, it hears the share that is done between pieces, and may itself use the kernel.
    std::function<void(double)> progress{};
};

/// Code on a device, for one thread at a time. It cuts a fill into pieces that fit there.
class Kernel {
public:
    /// Throws Error, with the compiler's log, if the device cannot build it.
    Kernel(const Device& device, const std::string& source);

    void fill(const Work& work, const Volume& volume) const;
    /// `coordinates` has `dims` numbers for each point.
    void fill(const Work& work, std::span<const f64> coordinates, std::size_t dims) const;

private:
    [[nodiscard]] std::size_t piece_samples(const Work& work) const;
    /// Computes a piece, and delivers it. `width` is 0 for points.
    void run(const Work& work, std::span<const f64> positions, std::size_t width,
             const Placement& placement, std::vector<std::byte>& values) const;

    const Device& device_;
    Owned<cl_program> program_;
    Owned<cl_kernel> kernel_{nullptr, nullptr};
    std::size_t group_size_ = 0;
};

}  // namespace noisec::cl

#include "compiler/backends/opencl/kernel.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "runtime/backend/backend.hpp"
#include "runtime/backend/pixel_layout.hpp"
#include "runtime/graph/input_slots.hpp"
#include "runtime/lanes/scalar.hpp"
#include "runtime/support/text.hpp"

namespace noisec::cl {
namespace {

using Extent = std::array<std::int64_t, 3>;

/// A desktop ends a kernel that runs for seconds, and the host keeps a copy of each piece.
constexpr std::size_t most_piece_samples = std::size_t{1} << 22;
/// A fill can be cancelled only between pieces.
constexpr std::size_t most_watched_piece_samples = std::size_t{1} << 20;
/// Always the same, since some drivers compile anew for each size.
constexpr std::size_t usual_group_size = 64;

Owned<cl_program> built(const Device& device, const std::string& source) {
    const Api& api = device.api;
    const char* text = source.c_str();
    Owned<cl_program> program =
        make("take a program", api.ReleaseProgram, api.CreateProgramWithSource,
             device.context.get(), 1U, &text, nullptr);
    if (api.BuildProgram(program.get(), 1, &device.id, "-cl-fp32-correctly-rounded-divide-sqrt -w",
                         nullptr, nullptr) != CL_SUCCESS) {
        std::size_t size = 0;
        api.GetProgramBuildInfo(program.get(), device.id, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
        std::string log(size, '\0');
        api.GetProgramBuildInfo(program.get(), device.id, CL_PROGRAM_BUILD_LOG, size, log.data(),
                                nullptr);
        log = log.substr(0, std::min<std::size_t>(log.find('\0'), 1000));
        throw Error(quoted(device.name) + " could not build the kernel: " + log);
    }
    return program;
}

void report(const Work& work, std::size_t done, std::size_t all) {
    if (work.progress && done < all) {
        work.progress(static_cast<double>(done) / static_cast<double>(all));
    }
}

/// Of a value of the widest channel.
std::size_t value_bytes(const Work& work) {
    return std::ranges::count(work.channels, ValueType::f64, &Channel::type) > 0 ? sizeof(f64)
                                                                                 : sizeof(f32);
}

/// Appends the pixels that a block of inputs describes, and makes it describe those.
void copy_pixels(std::span<Bits> block, std::vector<f32>& pixels) {
    using lanes::Scalar;
    namespace slot = input_slot::data;
    const auto number = [&](std::size_t index) { return from_bits<f64>(block[index]); };
    const lanes::PixelLayout<Scalar> layout(
        [&](std::size_t index) { return lanes::F64<Scalar>(number(index)); });
    const auto size =
        lanes::array_of<3>([&](auto axis) { return std::max(number(slot::size + axis), 1.0); });
    if (static_cast<f64>(pixels.size()) + size[0] * size[1] * size[2] >= 0x1p31) {
        throw Declined("the images and volumes have 2^31 pixels or more");
    }
    const auto bytes = static_cast<std::size_t>(number(slot::value_bytes));
    const std::byte* values = nullptr;
    std::memcpy(static_cast<void*>(&values), &block[slot::values], sizeof values);
    block[slot::offset] = to_bits(static_cast<f64>(pixels.size()));
    std::ranges::transform(std::array{1.0, size[0], size[0] * size[1]}, &block[slot::strides],
                           to_bits<f64>);
    for (i32 k = 0; k < size[2]; ++k) {
        for (i32 j = 0; j < size[1]; ++j) {
            for (i32 i = 0; i < size[0]; ++i) {
                u32 bits = 0;
                std::memcpy(
                    &bits,
                    values + static_cast<std::size_t>(layout.index_of({i, j, k}).raw) * bytes,
                    bytes);
                pixels.push_back(lanes::pixel_value<Scalar>(bits, bytes).raw);
            }
        }
    }
}

}  // namespace

DeviceInputs::DeviceInputs(std::span<const Parameter> parameters, std::span<const Bits> bound)
    : slots(bound.begin(), bound.end()) {
    const InputSlots places(parameters);
    for (const InputSlots::Data& data : places.data()) {
        if (slots[data.first_slot + input_slot::data::size] != 0) {
            copy_pixels(std::span(slots).subspan(data.first_slot), pixels);
        }
    }
}

Kernel::Kernel(const Device& device, const std::string& source)
    : device_(device), program_(built(device, source)) {
    const Api& api = device.api;
    kernel_ = make("make a kernel", api.ReleaseKernel, api.CreateKernel, program_.get(), "fill");
    check(api.GetKernelWorkGroupInfo(kernel_.get(), device.id, CL_KERNEL_WORK_GROUP_SIZE,
                                     sizeof group_size_, &group_size_, nullptr),
          "tell a kernel's size");
    group_size_ = std::clamp<std::size_t>(group_size_, 1, usual_group_size);
}

std::size_t Kernel::piece_samples(const Work& work) const {
    const std::size_t each = 3 * sizeof(f64) + work.channels.size() * value_bytes(work);
    const std::size_t least = work.inputs.bytes() + each;
    if (device_.bytes < least) {
        throw Declined("one sample needs " + counted(least, "byte") + " on the device, and only " +
                       std::to_string(device_.bytes) + " may be used");
    }
    return std::min((device_.bytes - work.inputs.bytes()) / each,
                    work.progress ? most_watched_piece_samples : most_piece_samples);
}

void Kernel::run(const Work& work, std::span<const f64> positions, std::size_t width,
                 const Placement& placement, std::vector<std::byte>& values) const {
    const Api& api = device_.api;
    const auto count =
        static_cast<std::size_t>(placement.size[0] * placement.size[1] * placement.size[2]);
    const std::size_t room = count * value_bytes(work);
    values.resize(room * work.channels.size());
    const auto buffer = [&](std::size_t bytes, const void* content) {
        const cl_mem_flags flags =
            content != nullptr ? CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR : CL_MEM_WRITE_ONLY;
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): it is only copied.
        return make("take memory", api.ReleaseMemObject, api.CreateBuffer, device_.context.get(),
                    flags, bytes, const_cast<void*>(content));
    };
    const std::array buffers{
        buffer(positions.size_bytes(), positions.data()),
        buffer(work.inputs.slots.size() * sizeof(Bits), work.inputs.slots.data()),
        buffer(work.inputs.pixels.size() * sizeof(f32), work.inputs.pixels.data()),
        buffer(values.size(), nullptr)};
    cl_uint index = 0;
    const auto pass = [&](const void* value, std::size_t bytes) {
        check(api.SetKernelArg(kernel_.get(), index++, bytes, value), "pass an argument");
    };
    for (const Owned<cl_mem>& own : buffers) {
        cl_mem handle = own.get();
        pass(static_cast<const void*>(&handle), sizeof(cl_mem));
    }
    for (const std::size_t number :
         {count, width, static_cast<std::size_t>(placement.size[1]), room}) {
        const auto narrow = static_cast<cl_uint>(number);
        pass(&narrow, sizeof narrow);
    }
    const std::size_t items = round_up(count, group_size_);
    check(api.EnqueueNDRangeKernel(device_.queue.get(), kernel_.get(), 1, nullptr, &items,
                                   &group_size_, 0, nullptr, nullptr),
          "start a kernel");
    check(api.EnqueueReadBuffer(device_.queue.get(), buffers.back().get(), CL_TRUE, 0,
                                values.size(), values.data(), 0, nullptr, nullptr),
          "finish a kernel");
    deliver(work.channels, {values.data(), room}, placement, work.buffers);
}

void Kernel::fill(const Work& work, const Volume& volume) const {
    auto room = static_cast<std::int64_t>(piece_samples(work));
    if (volume.samples == 0) {
        return;
    }
    Extent extent{};
    Extent pieces{};
    for (std::size_t axis = 0; axis < extent.size(); ++axis) {
        extent[axis] = std::min(volume.size[axis], room);
        pieces[axis] = (volume.size[axis] + extent[axis] - 1) / extent[axis];
        room /= extent[axis];
    }
    std::vector<f64> positions;
    std::vector<std::byte> values;
    std::size_t done = 0;
    for (std::int64_t piece = 0; piece < pieces[0] * pieces[1] * pieces[2]; ++piece) {
        Extent size{};
        std::int64_t offset = 0;
        std::int64_t index = piece;
        positions.clear();
        for (std::size_t axis = 0; axis < size.size(); ++axis) {
            const std::int64_t first = index % pieces[axis] * extent[axis];
            index /= pieces[axis];
            offset += first * volume.strides[axis];
            size[axis] = std::min(extent[axis], volume.size[axis] - first);
            const auto along = static_cast<std::size_t>(size[axis]);
            positions.resize(positions.size() + along);
            volume.positions(axis, first, std::span(positions).last(along));
        }
        run(work, positions, static_cast<std::size_t>(size[0]), {size, offset, volume.strides},
            values);
        done += static_cast<std::size_t>(size[0] * size[1] * size[2]);
        report(work, done, static_cast<std::size_t>(volume.samples));
    }
}

void Kernel::fill(const Work& work, std::span<const f64> coordinates, std::size_t dims) const {
    const std::size_t room = piece_samples(work);
    const std::size_t points = coordinates.size() / dims;
    std::vector<std::byte> values;
    for (std::size_t first = 0; first < points; first += room) {
        const std::size_t count = std::min(room, points - first);
        run(work, coordinates.subspan(first * dims, count * dims), 0,
            {{static_cast<std::int64_t>(count), 1, 1}, static_cast<std::int64_t>(first)}, values);
        report(work, first + count, points);
    }
}

}  // namespace noisec::cl

#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "noisec/generator.hpp"
#include "runtime/fill/backend.hpp"
#include "runtime/program/program_data.hpp"

namespace noisec {

/// Some outputs of a program, and their kernels, each made when it is first needed.
struct Generator::State {
    std::shared_ptr<const ProgramData> program;
    std::vector<std::size_t> outputs;
    std::shared_ptr<Backend> backend;
    /// Takes over if `backend` cannot run here. May be null.
    std::shared_ptr<Backend> fallback;

    /// Throws Error if an output has no samples in `dims`.
    const TileKernel& kernel(int dims, Layout layout);
    [[nodiscard]] std::shared_ptr<const Plan> plan(int dims) const;

private:
    struct Slot {
        std::atomic<const TileKernel*> ready = nullptr;
        std::mutex mutex;
        std::shared_ptr<const TileKernel> kernel;
    };
    std::array<std::array<Slot, 3>, 2> slots_;
};

}  // namespace noisec

#include "runtime/fill/generator_state.hpp"

namespace noisec {

std::shared_ptr<const Plan> Generator::State::plan(int dims) const {
    const Fields fields = select_outputs(*program, outputs, dims);
    return std::make_shared<Plan>(make_plan(fields.graph, fields.roots, dims));
}

const TileKernel& Generator::State::kernel(int dims, Layout layout) {
    Slot& slot = slots_.at(dims == 2 ? 0 : 1).at(static_cast<std::size_t>(layout));
    if (const TileKernel* ready = slot.ready.load(std::memory_order_acquire)) {
        return *ready;
    }
    const std::scoped_lock lock(slot.mutex);
    if (!slot.kernel) {
        const std::shared_ptr<const Plan> work = plan(dims);
        try {
            slot.kernel = backend->compile(work, layout);
        } catch (const Error&) {
            if (!fallback) {
                throw;
            }
            slot.kernel = fallback->compile(work, layout);
        }
        slot.ready.store(slot.kernel.get(), std::memory_order_release);
    }
    return *slot.kernel;
}

}  // namespace noisec

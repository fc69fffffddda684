#include "runtime/fill/generator_state.hpp"

#include <exception>

namespace noisec {

std::shared_ptr<const Plan> Generator::State::plan(int dims) const {
    return plan_outputs(*program, outputs, dims, skips);
}

const Plan& Generator::State::full_plan(int dims) {
    const std::scoped_lock lock(full_plans_mutex_);
    std::shared_ptr<const Plan>& known = full_plans_.at(dims == 2 ? 0 : 1);
    if (!known) {
        known = plan_outputs(*program, outputs, dims, false);
    }
    return *known;
}

const TileKernel& Generator::State::kernel_until_compiled(int dims, Layout layout) {
    if (!interpreter) {
        return compile_now(dims, layout);
    }
    const TileKernel& interpreting = interpreted_.slot(dims, layout).get([&] {
        return interpreter->compile(plan(dims), layout);
    });
    if (jit && background && compiled->slot(dims, layout).is_first_request()) {
        compile_later(dims, layout);
    }
    return interpreting;
}

void Generator::State::prepare(int dims, Layout layout) {
    try {
        if (jit) {
            compile_now(dims, layout);
            return;
        }
    } catch (const Error&) {
        if (!interpreter) {
            throw;
        }
    }
    kernel(dims, layout);
}

const TileKernel& Generator::State::compile_now(int dims, Layout layout) {
    return compiled->slot(dims, layout).get([&] { return jit->compile(plan(dims), layout); });
}

void Generator::State::compile_later(int dims, Layout layout) const {
    // Weak, so that work for a program that has been dropped is dropped too.
    background->submit([source = std::weak_ptr(program), target = std::weak_ptr(compiled),
                        wanted = outputs, backend = jit, dims, layout](const auto& is_stopping) {
        std::shared_ptr<const ProgramData> data = source.lock();
        const auto kernels = target.lock();
        const auto is_abandoned = [&] { return is_stopping() || source.expired(); };
        try {
            if (data && kernels) {
                kernels->slot(dims, layout).get([&] {
                    std::shared_ptr<const Plan> plan = plan_outputs(*data, wanted, dims, true);
                    data.reset();
                    return backend->compile_unless(is_abandoned, std::move(plan), layout);
                });
            }
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the interpreter goes on
        }
    });
}

}  // namespace noisec

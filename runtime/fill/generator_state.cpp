#include "runtime/fill/generator_state.hpp"

#include <exception>
#include <new>
#include <utility>

#include "runtime/fill/sample_time.hpp"
#include "runtime/interpreter/interpreter.hpp"
#include "runtime/platform/exit.hpp"
#include "runtime/program/passes.hpp"

namespace noisec {
namespace {

/// Compiles so that neither `exit` nor `fork` on another thread catches the JIT in mid-step.
std::shared_ptr<const TileKernel> compile_unless(const std::function<bool()>& is_abandoned,
                                                 Backend& jit, std::shared_ptr<const Plan> plan,
                                                 Layout layout) {
    const ExitBlocker exit_blocker;
    if (is_process_exiting()) {
        throw Error("the JIT cannot run while the process exits");
    }
    const ForkBlocker fork_blocker;
    const auto poll = [&] {
        ForkBlocker::let_waiting_fork_pass();
        return is_abandoned();
    };
    return jit.compile_unless(poll, std::move(plan), layout);
}

}  // namespace

std::shared_ptr<const Plan> Generator::State::plan(int dims, Layout layout) const {
    return plan_outputs(*program, outputs, dims, skips, layout);
}

const Plan& Generator::State::full_plan(int dims) {
    const std::scoped_lock lock(full_plans_mutex_);
    std::shared_ptr<const Plan>& known = full_plans_.at(dims == 2 ? 0 : 1);
    if (!known) {
        known = std::make_shared<const Plan>(plan_for_analysis(*program, outputs, dims));
    }
    return *known;
}

f64 Generator::State::worst_sample_seconds(int dims) {
    std::atomic<f64>& known = worst_sample_seconds_.at(dims == 2 ? 0 : 1);
    if (known == 0) {
        known = noisec::worst_sample_seconds(program->graph, program->roots_of(outputs, dims));
    }
    return known;
}

const TileKernel& Generator::State::kernel_until_compiled(int dims, Layout layout) {
    if (!interpreter) {
        return compile_now(dims, layout);
    }
    const TileKernel& interpreting = interpreted(*interpreter, dims, layout);
    if (jit && background && !is_process_exiting() &&
        compiled->slot(dims, layout).is_first_request()) {
        try {
            compile_later(dims, layout);
        } catch (const std::bad_alloc&) {
            compiled->slot(dims, layout).forget_request();
        }
    }
    return interpreting;
}

MarginLayouts Generator::State::margin_layouts() {
    if (!has_margin_layouts_) {
        margin_layouts_ = noisec::margin_layouts(program->graph, program->roots_of(outputs, 3));
        has_margin_layouts_ = true;
    }
    return margin_layouts_;
}

std::optional<MarginJob> Generator::State::margin(const Volume& volume, const TileKernel& own) {
    if (volume.dims != 3) {
        return std::nullopt;
    }
    const bool is_first = !has_filled_a_volume_ && !has_filled_a_volume_.exchange(true);
    const std::optional<Margin> margin = margin_of(volume, own.lanes(), margin_layouts());
    if (!margin) {
        return std::nullopt;
    }
    // After `prepare`, no fill may wait for the JIT.
    if (is_first && (interpreter || !is_prepared_)) {
        try {
            kernel(3, margin->layout);
        } catch (const Error&) {
            return std::nullopt;  // A script near the JIT's limits still has its plain code.
        }
    }
    KernelSet& kernels =
        jit && compiled->slot(3, Layout::grid).ready() == &own ? *compiled : interpreted_;
    const TileKernel* const ready = kernels.slot(3, margin->layout).ready();
    return ready != nullptr ? std::optional(MarginJob{*margin, *ready}) : std::nullopt;
}

void Generator::State::prepare_margins(int dims) {
    if (dims == 3 && margin_layouts().narrow) {
        prepare(dims, Layout::narrow);
    }
    if (dims == 3 && margin_layouts().points) {
        prepare(dims, Layout::points);
    }
}

void Generator::State::prepare(int dims, Layout layout) {
    is_prepared_ = true;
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

const TileKernel& Generator::State::interpreted(Backend& backend, int dims, Layout layout) {
    return interpreted_.slot(dims, layout).get([&] {
        return backend.compile(plan(dims, layout), layout);
    });
}

const TileKernel& Generator::State::compile_now(int dims, Layout layout) {
    try {
        return compiled->slot(dims, layout).get([&] {
            return compile_unless(is_process_exiting, *jit, plan(dims, layout), layout);
        });
    } catch (const Error&) {
        if (interpreter || !is_process_exiting()) {
            throw;
        }
    }
    // The JIT is gone while the process exits. Interpreting gives the same bits, and is no error.
    return interpreted(*make_interpreter(scalar_instructions), dims, layout);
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
                    // While the plan is made, this task is itself one of the program's owners.
                    const auto poll = [&] {
                        if (is_stopping() || data.use_count() == 1) {
                            throw Error("the code is no longer wanted");
                        }
                    };
                    auto plan = std::make_shared<const Plan>(
                        run_passes(*data, wanted, dims, {.layout = layout, .poll = poll}));
                    data.reset();
                    return compile_unless(is_abandoned, *backend, std::move(plan), layout);
                });
            }
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the interpreter goes on
        }
    });
}

}  // namespace noisec

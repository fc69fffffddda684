#include "runtime/fill/kernel_cache.hpp"

#include <algorithm>

namespace noisec {

std::shared_ptr<KernelSet> KernelCache::find_or_add(const ProgramData& program,
                                                    const std::vector<std::size_t>& outputs) {
    program.drop_notices->add(this, [cache = weak_from_this(), dropped = &program] {
        if (const auto alive = cache.lock()) {
            alive->forget(dropped);
        }
    });

    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
        return entry.program == &program && entry.outputs == outputs;
    });
    if (found == entries_.end()) {
        entries_.push_front({&program, outputs, std::make_shared<KernelSet>()});
    } else {
        entries_.splice(entries_.begin(), entries_, found);
    }
    std::shared_ptr<KernelSet> kernels = entries_.front().kernels;
    if (entries_.size() > capacity_) {
        entries_.pop_back();
    }
    return kernels;
}

void KernelCache::forget(const ProgramData* program) {
    const std::scoped_lock lock(mutex_);
    entries_.remove_if([program](const Entry& entry) { return entry.program == program; });
}

}  // namespace noisec

#pragma once

#include <memory>
#include <string>
#include <vector>

#include "noisec/accelerator.hpp"
#include "runtime/platform/fork.hpp"

namespace noisec {

/// Offers the fills of one generator to an accelerator, and keeps the record.
class AcceleratorDispatch {
public:
    /// `accelerator` may be null.
    AcceleratorDispatch(std::shared_ptr<Accelerator> accelerator, Program program,
                        std::vector<std::string> outputs);

    /// Whether the accelerator did the work.
    bool offer(const Offer::Samples& samples, const FillOptions& options, const Buffers& buffers);
    void prepare(int dims, bool is_grid);

    /// Whether there is an accelerator, and it did not turn down the last offer.
    [[nodiscard]] bool is_taken_up() const;
    [[nodiscard]] AcceleratorReport report() const;

private:
    std::shared_ptr<Accelerator> accelerator_;
    Program program_;
    std::vector<std::string> outputs_;
    bool has_typed_outputs_;
    mutable Mutex mutex_;
    AcceleratorReport report_;
};

}  // namespace noisec

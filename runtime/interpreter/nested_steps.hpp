#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "runtime/interpreter/block.hpp"
#include "runtime/interpreter/instruction.hpp"

namespace noisec {

[[nodiscard]] drivers::Span<EagerMachine> span_of(const Tile& tile);

/// Runs the `nested` steps of an interpreted plan. A register has a value for every sample of a
/// block, but a driver wants values only along their own axes, so they are copied in and out.
class NestedSteps {
public:
    using MakeBody = std::function<std::shared_ptr<const BodyKernel>(const Plan&)>;

    /// Its memory starts at `first_byte` of the scratch. `plan` and `registers` must outlive it.
    NestedSteps(const Plan& plan, std::span<const Register> registers, std::size_t block_samples,
                std::size_t lanes, std::size_t first_byte, const MakeBody& make_body);

    [[nodiscard]] std::size_t end_of_scratch() const { return end_; }

    /// Comes before the first block of each tile.
    void start_tile(const Block& block) const;

    void run(StepId id, const Block& block) const;

private:
    class Run;

    /// The offsets of one step's memory in the scratch.
    struct Places {
        std::shared_ptr<const BodyKernel> body;
        std::vector<std::size_t> operands{};
        std::vector<std::size_t> results{};
        std::size_t uniforms = 0;
        std::size_t captures = 0;
        std::size_t work = 0;
        std::size_t body_scratch = 0;
    };

    const Plan& plan_;
    std::span<const Register> registers_;
    std::size_t lanes_;
    std::map<StepId, Places> places_;
    std::size_t end_;
};

}  // namespace noisec

#pragma once

#include <set>
#include <string>

#include "compiler/backends/printer/sample_dialect.hpp"
#include "compiler/loop_ir/recorder.hpp"

namespace noisec::shaders {

/// Spells each operation on an f64 as a call of a routine that does it in integers.
class ShaderDialect final : public source::SampleDialect {
public:
    ShaderDialect(const loops::Module& module, const source::Language& language,
                  const std::string& prefix);

    [[nodiscard]] source::Expression expression(
        const loops::Instruction& instruction,
        std::span<const source::Operand> operands) const override;

    /// Gives `routines` the parameter list `declared`, in place of a parameter for each argument
    /// but
    /// the references.
    /// Their arguments must be named as members of those parameters, such as `options.seed.x`. A
    /// function may have only 255 parameters, and a script may have more.
    void group_arguments(std::span<const std::size_t> routines, std::string declared);

    [[nodiscard]] std::string signature(const loops::Routine& routine,
                                        std::span<const std::string> arguments) const override;

    /// The routines for f64 that have been called so far.
    [[nodiscard]] std::string f64_definitions() const { return f64_dialect_.definitions(); }
    [[nodiscard]] std::vector<std::string> defined_names() const override;

private:
    using Body = std::function<loops::Id(std::span<const loops::Id>)>;

    /// The index of an f64 routine, which is recorded at its first use.
    std::size_t f64_routine(const std::string& name, std::span<const source::Operand> operands,
                            const Body& body) const;
    [[nodiscard]] source::Expression call_f64(const std::string& name,
                                              std::span<const source::Operand> operands,
                                              const Body& body) const;

    const loops::Module& module_;
    std::set<std::string> grouped_routines_;
    std::string grouped_arguments_;
    mutable loops::Module f64_module_;
    mutable loops::Recorder::Shared f64_routines_;
    source::SampleDialect f64_dialect_;
};

}  // namespace noisec::shaders

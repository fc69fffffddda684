#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/loop_ir/function_ref.hpp"
#include "compiler/loop_ir/ir.hpp"

namespace noisec::loops {

/// Records one routine. While it lives, it is the one that this thread's traced values belong to.
///
/// An instruction without effects is merged with an equal one that is in scope, and is hoisted out
/// of all the loops that it does not depend on. So traced code can be written plainly.
class Recorder {
public:
    /// What the recorders of one module have in common.
    struct Shared {
        /// Called after every few hundred instructions. It may throw, to end the recording.
        std::function<void()> poll{};
        std::map<std::string, std::size_t> routines_by_key{};
        std::unordered_multimap<std::size_t, std::size_t> routines_by_hash{};
    };
    struct Argument {
        Id value;
        std::string name;
    };

    Recorder(Module& module, Shared& shared);
    ~Recorder();
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    static Recorder& current();

    [[nodiscard]] Module& module() const { return module_; }
    [[nodiscard]] const Instruction& operator[](Id id) const { return routine_.instructions[id]; }

    Id add(Instruction instruction);
    Id argument(Type type, Shape shape, std::string name);
    Id primitive(Primitive primitive, Type type, std::vector<Id> operands);
    Id lookup(const Table& table, Id index);
    /// Sets the size of `stack` memory, which may be known only after its uses are recorded.
    void resolve(Id id, i32 value) { routine_.instructions[id].immediate = to_bits(value); }
    /// The value in every lane.
    Id spread(Id value);

    void when(Id condition, FunctionRef<void()> body, FunctionRef<void()> other);
    void loop(FunctionRef<void()> body);

    using Body = std::function<void(std::span<const Id> arguments)>;
    /// Calls a routine that `body` records. Equal routines are kept once; a shared one is equal to
    /// all others of its name, and so is recorded only the first time. Returns its result, if it
    /// has one.
    Id call(const std::string& name, bool is_shared, std::span<const Argument> arguments,
            const Body& body);
    /// As a shared `call`, for routines of one name that `key` tells apart.
    Id call_shared(const std::string& name, const std::string& key,
                   std::span<const Argument> arguments, const Body& body);

    /// Adds the routine to the module, unless an equal one is there, and returns its place.
    std::size_t finish(const std::string& name);

    /// Whether the variables that kernels declare have a value for each lane.
    bool lanes_vary = true;

private:
    struct Block {
        bool is_loop = false;
        std::vector<Id> code{};
        std::vector<Instruction> shareable{};
    };

    std::size_t record_routine(const std::string& name, std::span<const Argument> arguments,
                               const Body& body);
    Id add_call(std::size_t routine, std::span<const Argument> arguments);
    std::vector<Id> record_block(bool is_loop, FunctionRef<void()> body);
    std::optional<Id> folded(Primitive primitive, Type type, std::span<const Id> operands);
    Id place(Instruction instruction, std::size_t depth);

    Module& module_;
    Shared& shared_;
    Recorder* outer_;
    Routine routine_;
    std::vector<Block> blocks_{1};
    std::vector<std::size_t> depth_of_;
    std::map<Instruction, Id> in_scope_;
};

}  // namespace noisec::loops

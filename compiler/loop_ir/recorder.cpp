#include "compiler/loop_ir/recorder.hpp"

#include <algorithm>
#include <utility>

#include "noisec/error.hpp"

namespace noisec::loops {
namespace {

/// This bounds the memory of each back end and export that starts from the loop IR.
constexpr std::size_t max_instructions = 500'000;
constexpr std::size_t instructions_between_polls = 512;

Recorder*& innermost() {
    thread_local Recorder* recorder = nullptr;
    return recorder;
}

bool is_constant(const Instruction& value, Bits bits) {
    return value.code == Code::constant && value.immediate == bits;
}

std::size_t hash_of(const Routine& routine) {
    std::vector<Bits> words;
    for (const Instruction& instruction : routine.instructions) {
        words.insert(words.end(), {static_cast<Bits>(instruction.code),
                                   static_cast<Bits>(instruction.type), instruction.immediate});
        words.insert(words.end(), instruction.operands.begin(), instruction.operands.end());
    }
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(Bits)});
}

}  // namespace

Recorder::Recorder(Module& module, Shared& shared)
    : module_(module), shared_(shared), outer_(std::exchange(innermost(), this)) {}

Recorder::~Recorder() {
    innermost() = outer_;
}

Recorder& Recorder::current() {
    return *innermost();
}

Id Recorder::place(Instruction instruction, std::size_t depth) {
    if (++module_.instructions > max_instructions) {
        throw Error("the program is too large to be compiled: it takes over " +
                    std::to_string(max_instructions) + " instructions; the interpreter can run it");
    }
    if (shared_.poll && module_.instructions % instructions_between_polls == 0) {
        shared_.poll();
    }
    const auto id = static_cast<Id>(routine_.instructions.size());
    if (instruction.code != Code::constant && instruction.code != Code::argument) {
        blocks_[depth].code.push_back(id);
    }
    routine_.instructions.push_back(std::move(instruction));
    depth_of_.push_back(depth);
    return id;
}

Id Recorder::add(Instruction instruction) {
    std::size_t depth = blocks_.size() - 1;
    if (instruction.code == Code::return_value) {
        routine_.has_result = true;
        routine_.result_type = (*this)[instruction.operands[0]].type;
    }
    if (effect_of(instruction.code) != Effect::none) {
        return place(std::move(instruction), depth);
    }
    if (instruction.code == Code::offset && is_constant((*this)[instruction.operands[1]], 0)) {
        return instruction.operands[0];
    }
    if (const auto known = in_scope_.find(instruction); known != in_scope_.end()) {
        return known->second;
    }
    std::size_t needed = 0;
    for (const Id operand : instruction.operands) {
        needed = std::max(needed, depth_of_[operand]);
    }
    // Hoist out of loops, but not out of branches, which may be there to avoid the work.
    while (depth > needed && (blocks_[depth].is_loop || instruction.operands.empty())) {
        --depth;
    }
    blocks_[depth].shareable.push_back(instruction);
    return in_scope_[blocks_[depth].shareable.back()] = place(std::move(instruction), depth);
}

Id Recorder::argument(Type type, Shape shape, std::string name) {
    routine_.argument_names.push_back(std::move(name));
    return routine_.arguments.emplace_back(
        add({Code::argument, type, shape, routine_.arguments.size()}));
}

Id Recorder::spread(Id value) {
    const Instruction& known = (*this)[value];
    return known.shape == Shape::varying
               ? value
               : add({Code::splat, known.type, Shape::varying, 0, {value}});
}

/// Folds integer constants, `+ 0` and `* 1`, with which index arithmetic would clutter exports.
std::optional<Id> Recorder::folded(Primitive primitive, Type type, std::span<const Id> operands) {
    using enum Primitive;
    const bool is_product =
        primitive == multiply || (primitive == bit_and && type == Type::boolean);
    const bool is_sum = primitive == add || primitive == subtract || primitive == negate;
    if (is_float(type) || (!is_product && !is_sum)) {
        return std::nullopt;
    }
    const Instruction& first = (*this)[operands.front()];
    const Instruction& last = (*this)[operands.back()];
    if (first.code == Code::constant && last.code == Code::constant) {
        const Bits left = primitive == negate ? 0 : first.immediate;
        const Bits bits = is_product         ? left * last.immediate
                          : primitive == add ? left + last.immediate
                                             : left - last.immediate;
        return this->add({Code::constant, type, Shape::uniform, bits & 0xffffffff});
    }
    for (std::size_t own = 0; own < 2 && (is_product || primitive == add); ++own) {
        const Instruction& value = (*this)[operands[own]];
        if (is_constant(value, is_product ? 1 : 0)) {
            return operands[1 - own];
        }
        if (is_product && is_constant(value, 0) &&
            (*this)[operands[1 - own]].shape == Shape::uniform) {
            return operands[own];
        }
    }
    return std::nullopt;
}

Id Recorder::primitive(Primitive primitive, Type type, std::vector<Id> operands) {
    if (const std::optional<Id> simpler = folded(primitive, type, operands)) {
        return *simpler;
    }
    const bool varies = std::ranges::any_of(
        operands, [this](Id id) { return (*this)[id].shape == Shape::varying; });
    for (Id& operand : operands) {
        operand = varies ? spread(operand) : operand;
    }
    return add({Code::primitive, type, varies ? Shape::varying : Shape::uniform,
                static_cast<Bits>(primitive), std::move(operands)});
}

Id Recorder::lookup(const Table& table, Id index) {
    return add({Code::lookup,
                table.type,
                (*this)[index].shape,
                module_.table_index.intern(module_.tables, table),
                {index}});
}

std::vector<Id> Recorder::record_block(bool is_loop, FunctionRef<void()> body) {
    blocks_.push_back({is_loop});
    if (body) {
        body();
    }
    Block block = std::move(blocks_.back());
    blocks_.pop_back();
    for (const Instruction& instruction : block.shareable) {
        in_scope_.erase(instruction);
    }
    return std::move(block.code);
}

void Recorder::when(Id condition, FunctionRef<void()> body, FunctionRef<void()> other) {
    Instruction branch{Code::when, Type::i32, Shape::none, 0, {condition}};
    branch.body = record_block(false, body);
    branch.other = record_block(false, other);
    add(std::move(branch));
}

void Recorder::loop(FunctionRef<void()> body) {
    Instruction repeated{Code::loop};
    repeated.body = record_block(true, body);
    add(std::move(repeated));
}

std::size_t Recorder::record_routine(const std::string& name, std::span<const Argument> arguments,
                                     const Body& body) {
    Recorder callee(module_, shared_);
    std::vector<Id> formals(arguments.size());
    std::ranges::transform(arguments, formals.begin(), [&](const Argument& given) {
        return callee.argument((*this)[given.value].type, (*this)[given.value].shape, given.name);
    });
    body(formals);
    return callee.finish(name);
}

Id Recorder::call(const std::string& name, bool is_shared, std::span<const Argument> arguments,
                  const Body& body) {
    return is_shared ? call_shared(name, name, arguments, body)
                     : add_call(record_routine(name, arguments, body), arguments);
}

Id Recorder::call_shared(const std::string& name, const std::string& key,
                         std::span<const Argument> arguments, const Body& body) {
    if (!shared_.routines_by_key.contains(key)) {
        shared_.routines_by_key.emplace(key, record_routine(name, arguments, body));
    }
    return add_call(shared_.routines_by_key.at(key), arguments);
}

Id Recorder::add_call(std::size_t routine, std::span<const Argument> arguments) {
    std::vector<Id> values(arguments.size());
    std::ranges::transform(arguments, values.begin(), &Argument::value);
    return add({Code::call, module_.routines[routine].result_type,
                module_.routines[routine].has_result ? Shape::uniform : Shape::none, routine,
                std::move(values)});
}

std::size_t Recorder::finish(const std::string& name) {
    routine_.body = std::move(blocks_[0].code);
    std::vector<Routine>& routines = module_.routines;
    const std::size_t hash = hash_of(routine_);
    for (auto [entry, end] = shared_.routines_by_hash.equal_range(hash); entry != end; ++entry) {
        const Routine& known = routines[entry->second];
        if (known.body == routine_.body && known.instructions == routine_.instructions) {
            return entry->second;
        }
    }
    const std::size_t place = routines.size();
    routine_.name = name + "_" + std::to_string(place);
    routines.push_back(std::move(routine_));
    shared_.routines_by_hash.emplace(hash, place);
    return place;
}

}  // namespace noisec::loops

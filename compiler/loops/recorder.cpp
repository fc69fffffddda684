#include "compiler/loops/recorder.hpp"

#include <algorithm>
#include <utility>

namespace noisec::loops {
namespace {

Recorder*& innermost() {
    thread_local Recorder* recorder = nullptr;
    return recorder;
}

}  // namespace

Recorder::Recorder(Module& module, std::map<std::string, std::size_t>& shared)
    : module_(module), shared_(shared), outer_(std::exchange(innermost(), this)) {}

Recorder::~Recorder() {
    innermost() = outer_;
}

Recorder& Recorder::current() {
    return *innermost();
}

Id Recorder::place(Instruction instruction, std::size_t depth) {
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
    if (instruction.code >= Code::load) {
        return place(std::move(instruction), depth);
    }
    if (const auto known = in_reach_.find(instruction); known != in_reach_.end()) {
        return known->second;
    }
    std::size_t needed = 0;
    for (const Id operand : instruction.operands) {
        needed = std::max(needed, depth_of_[operand]);
    }
    // Out of loops, but not out of branches, which may be there to avoid the work.
    while (depth > needed && (blocks_[depth].is_loop || instruction.operands.empty())) {
        --depth;
    }
    blocks_[depth].shareable.push_back(instruction);
    return in_reach_[blocks_[depth].shareable.back()] = place(std::move(instruction), depth);
}

Id Recorder::argument(Type type, Shape shape) {
    return routine_.arguments.emplace_back(
        add({Code::argument, type, shape, routine_.arguments.size()}));
}

Id Recorder::spread(Id value) {
    const Instruction& known = (*this)[value];
    return known.shape == Shape::varying
               ? value
               : add({Code::splat, known.type, Shape::varying, 0, {value}});
}

Id Recorder::primitive(Primitive primitive, Type type, std::vector<Id> operands) {
    const bool varies = std::ranges::any_of(
        operands, [this](Id id) { return (*this)[id].shape == Shape::varying; });
    for (Id& operand : operands) {
        operand = varies ? spread(operand) : operand;
    }
    return add({Code::primitive, type, varies ? Shape::varying : Shape::uniform,
                static_cast<Bits>(primitive), std::move(operands)});
}

Id Recorder::lookup(Table table, Id index) {
    const Type type = table.type;
    return add({Code::lookup,
                type,
                (*this)[index].shape,
                intern(module_.tables, std::move(table)),
                {index}});
}

std::vector<Id> Recorder::record_block(bool is_loop, const std::function<void()>& body) {
    blocks_.push_back({is_loop});
    if (body) {
        body();
    }
    Block block = std::move(blocks_.back());
    blocks_.pop_back();
    for (const Instruction& instruction : block.shareable) {
        in_reach_.erase(instruction);
    }
    return std::move(block.code);
}

void Recorder::when(Id condition, const std::function<void()>& body,
                    const std::function<void()>& other) {
    Instruction branch{Code::when, Type::i32, Shape::none, 0, {condition}};
    branch.body = record_block(false, body);
    branch.other = record_block(false, other);
    add(std::move(branch));
}

void Recorder::loop(const std::function<void()>& body) {
    Instruction repeated{Code::loop};
    repeated.body = record_block(true, body);
    add(std::move(repeated));
}

void Recorder::call(const std::string& name, bool is_shared, std::vector<Id> arguments,
                    const Body& body) {
    const auto record = [&] {
        Recorder callee(module_, shared_);
        std::vector<Id> formals(arguments.size());
        std::ranges::transform(arguments, formals.begin(), [&](Id id) {
            return callee.argument((*this)[id].type, (*this)[id].shape);
        });
        body(formals);
        return callee.finish(name);
    };
    if (is_shared && !shared_.contains(name)) {
        shared_.emplace(name, record());
    }
    add({Code::call, Type::i32, Shape::none, is_shared ? shared_.at(name) : record(),
         std::move(arguments)});
}

std::size_t Recorder::finish(const std::string& name) {
    routine_.body = std::move(blocks_[0].code);
    std::vector<Routine>& routines = module_.routines;
    const auto equal = std::ranges::find_if(routines, [this](const Routine& known) {
        return known.body == routine_.body && known.instructions == routine_.instructions;
    });
    const auto place = static_cast<std::size_t>(equal - routines.begin());
    if (equal == routines.end()) {
        routine_.name = name + "_" + std::to_string(place);
        routines.push_back(std::move(routine_));
    }
    return place;
}

}  // namespace noisec::loops

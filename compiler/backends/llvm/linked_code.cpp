#include "compiler/backends/llvm/linked_code.hpp"

#include <mutex>

#include <llvm/Support/SHA256.h>

#include "compiler/backends/llvm/codegen.hpp"
#include "compiler/backends/llvm/llvm_scope.hpp"

namespace noisec::llvm_backend {

LinkedObject::Code::Code(llvm::orc::LLJIT& session)
    : tracker(session.getMainJITDylib().createResourceTracker()) {}

LinkedObject::Code::~Code() {
    const LlvmScope scope;
    llvm::orc::ExecutionSession& session = tracker->getJITDylib().getExecutionSession();
    llvm::consumeError(tracker->remove());
    tracker.reset();
    session.getSymbolStringPool()->clearDeadEntries();
}

LinkedObject::LinkedObject(std::shared_ptr<llvm::orc::LLJIT> session, const std::string& object,
                           const std::string& function)
    : session_(std::move(session)), code_(*session_) {
    check(session_->addObjectFile(code_.tracker,
                                  llvm::MemoryBuffer::getMemBufferCopy(object, function)));
    // LLVM links an object when it is first asked for a symbol.
    static_cast<void>(address_of(function));
}

llvm::orc::ExecutorAddr LinkedObject::address_of(const std::string& function) const {
    return checked(session_->lookup(function));
}

RoutineIndex::Key RoutineIndex::key_of(const loops::Module& loops, std::size_t routine,
                                       const KernelSymbols& symbols) {
    std::vector<std::uint32_t> words;
    const auto add_list = [&](const auto& list) {
        words.push_back(static_cast<std::uint32_t>(list.size()));
        words.insert(words.end(), list.begin(), list.end());
    };
    const auto add_bits = [&](Bits bits) {
        words.insert(words.end(),
                     {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)});
    };
    const loops::Routine& own = loops.routines[routine];
    add_list(own.arguments);
    add_list(own.body);
    add_bits(own.has_result ? 1 : 0);
    for (const loops::Instruction& instruction : own.instructions) {
        words.push_back(static_cast<unsigned>(instruction.code) << 16 |
                        static_cast<unsigned>(instruction.type) << 8 |
                        static_cast<unsigned>(instruction.shape));
        add_list(instruction.operands);
        add_list(instruction.body);
        add_list(instruction.other);
        if (instruction.code == loops::Code::call) {
            add_list(symbols.routines[instruction.immediate]);
        } else if (instruction.code != loops::Code::lookup) {
            add_bits(instruction.immediate);
        } else if (const Table& table = loops.tables[instruction.immediate];
                   table.values.size() > KernelSymbols::longest_copied_table) {
            add_bits(0);
            add_list(symbols.table(instruction.immediate));
        } else {
            add_bits(table.values.size());
            std::ranges::for_each(table.values, add_bits);
        }
    }
    return llvm::SHA256::hash(
        {reinterpret_cast<const std::uint8_t*>(words.data()), words.size() * sizeof(words[0])});
}

std::optional<LinkedRoutine> RoutineIndex::find(const Key& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = known_.find(key);
    if (found == known_.end()) {
        return std::nullopt;
    }
    // The name is copied first, so that no code can be freed under the lock.
    LinkedRoutine routine{found->second.first};
    routine.object = found->second.second.lock();
    return routine.object ? std::optional(std::move(routine)) : std::nullopt;
}

void RoutineIndex::add(const Key& key, const LinkedRoutine& routine) {
    const std::scoped_lock lock(mutex_);
    known_[key] = {routine.symbol, routine.object};
}

void RoutineIndex::forget_freed() {
    const std::scoped_lock lock(mutex_);
    std::erase_if(known_, [](const auto& entry) { return entry.second.second.expired(); });
}

}  // namespace noisec::llvm_backend

#pragma once

#include <map>
#include <memory>

#include <llvm/ExecutionEngine/Orc/LLJIT.h>

#include "compiler/backends/llvm/values.hpp"
#include "compiler/loop_ir/ir.hpp"
#include "runtime/platform/fork.hpp"

namespace noisec::llvm_backend {

/// One object file in the JIT's memory, which is freed with this.
class LinkedObject {
public:
    /// The object may call functions of those that were linked before. It must define `function`.
    LinkedObject(std::shared_ptr<llvm::orc::LLJIT> session, const std::string& object,
                 const std::string& function);

    [[nodiscard]] llvm::orc::ExecutorAddr address_of(const std::string& function) const;

private:
    struct Code {
        explicit Code(llvm::orc::LLJIT& session);
        Code(const Code&) = delete;
        Code& operator=(const Code&) = delete;
        ~Code();

        llvm::orc::ResourceTrackerSP tracker;
    };

    std::shared_ptr<llvm::orc::LLJIT> session_;
    Code code_;
};

struct LinkedRoutine {
    std::string symbol;
    std::shared_ptr<const LinkedObject> object{};
};

/// The routines that live kernels have, by their content. An edit of a script changes only a few
/// routines, and scripts have the routines of their sources in common. It keeps no code alive.
class RoutineIndex {
public:
    /// Scripts may be hostile, so it comes from a cryptographic hash.
    using Key = std::array<std::uint8_t, 32>;

    /// `symbols` names the routines before this one. A routine is reused only with the very code
    /// that it was linked to call.
    [[nodiscard]] static Key key_of(const loops::Module& loops, std::size_t routine,
                                    const KernelSymbols& symbols);

    [[nodiscard]] std::optional<LinkedRoutine> find(const Key& key);

    void add(const Key& key, const LinkedRoutine& routine);

    void forget_freed();

private:
    Mutex mutex_;
    std::map<Key, std::pair<std::string, std::weak_ptr<const LinkedObject>>> known_;
};

}  // namespace noisec::llvm_backend

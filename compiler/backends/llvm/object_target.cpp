#include "compiler/backends/llvm/object_target.hpp"

#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/TargetParser/Host.h>

#include "compiler/backends/llvm/codegen.hpp"
#include "compiler/backends/llvm/versions.hpp"
#include "runtime/support/text.hpp"

namespace noisec::llvm_backend {
namespace {

using llvm::Triple;

constexpr std::string_view supported =
    "; there are x86_64 and aarch64 with -linux-gnu, -pc-windows-msvc or -apple-darwin, and wasm32";

bool is_supported(const Triple& triple) {
    if (triple.getArch() == Triple::wasm32) {
        return triple.isOSBinFormatWasm() &&
               (triple.getOSName() == "unknown" || triple.getOSName().empty() ||
                triple.isOSWASI() || triple.isOSEmscripten());
    }
    if ((triple.getArch() != Triple::x86_64 && triple.getArch() != Triple::aarch64) ||
        triple.isArm64e() || triple.isWindowsArm64EC() || triple.isX32() ||
        triple.getEnvironment() == Triple::GNUILP32) {
        return false;
    }
    return (triple.isOSLinux() && triple.isOSBinFormatELF()) ||
           (triple.isOSWindows() && triple.isOSBinFormatCOFF()) ||
           ((triple.isMacOSX() || triple.isiOS()) && triple.isOSBinFormatMachO());
}

/// Apple's linker wants a load command that names the platform, and LLVM writes one only if the
/// triple has a version. The defaults are old, since a linker warns of an object that is newer than
/// the program. LLVM raises them to the first version that ran on the architecture.
Triple with_apple_platform(Triple triple) {
    if (!triple.isOSDarwin()) {
        return triple;
    }
    if (triple.getOSMajorVersion() == 0) {
        const std::string system = Triple::getOSTypeName(triple.getOS()).str();
        triple.setOSName(triple.isMacOSX()                   ? "macosx10.14"
                         : triple.isMacCatalystEnvironment() ? system + "13.1"
                                                             : system + "12.0");
    }
    // No iOS device has an x86 CPU, and "sim" is how Rust spells the simulator.
    if (triple.isiOS() &&
        (triple.getEnvironmentName() == "sim" || (triple.isX86() && !triple.hasEnvironment()))) {
        triple.setEnvironment(Triple::Simulator);
    }
    return triple;
}

void check_cpu(const llvm::Target& generator, const Triple& triple, const std::string& cpu) {
    const auto describe = [&](const std::string& name) {
        return std::unique_ptr<llvm::MCSubtargetInfo>(
            generator.createMCSubtargetInfo(triple_argument<22>(triple), name, ""));
    };
    // Asked of no CPU first, since LLVM prints a warning about one that it does not know.
    const auto any = describe("");
    if (!any->isCPUStringValid(cpu)) {
        std::vector<std::string_view> names;
        for (const llvm::SubtargetSubTypeKV& known : any->getAllProcessorDescriptions()) {
            names.emplace_back(known.Key);
        }
        const std::optional<std::string_view> near = closest(cpu, names);
        throw Error("there is no CPU " + noisec::quoted(cpu) + " for " + triple.str() +
                    (near ? "; did you mean " + noisec::quoted(*near) + "?" : ""));
    }
    if (triple.isX86() && !describe(cpu)->checkFeatures("+64bit")) {
        throw Error("the CPU " + noisec::quoted(cpu) + " cannot run 64-bit code");
    }
}

/// Most programs for Windows are linked by MSVC, though noisec itself is not.
Triple usual_triple_here() {
    const Triple own(llvm::sys::getProcessTriple());
    return own.isOSWindows() ? Triple(own.getArchName(), "pc", "windows", "msvc") : own;
}

}  // namespace

std::vector<std::unique_ptr<llvm::TargetMachine>> machines_for(const ObjectTarget& target) {
    initialize_generators();
    const Triple host = usual_triple_here();
    const Triple triple = with_apple_platform(
        target.triple.empty() ? host : Triple(Triple::normalize(target.triple)));
    if (!is_supported(triple)) {
        throw Error("noisec has no target " +
                    noisec::quoted(target.triple.empty() ? host.str() : target.triple) +
                    std::string(supported));
    }
    std::string why_not;
    const llvm::Target* const generator =
        llvm::TargetRegistry::lookupTarget(triple_argument<21>(triple), why_not);
    if (generator == nullptr) {
        throw Error("this build's LLVM cannot make code for " + triple.str());
    }

    std::vector<std::unique_ptr<llvm::TargetMachine>> machines;
    const auto add = [&](llvm::StringRef cpu, llvm::StringRef features) {
        llvm::TargetOptions options;
        options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
        // So that a linker can drop the entries that a game does not call.
        options.FunctionSections = true;
        machines.emplace_back(generator->createTargetMachine(triple_argument<21>(triple), cpu,
                                                             features, options, llvm::Reloc::PIC_));
    };
    // A shared wasm module imports the stack pointer, which is a mutable global.
    const char* const needed = triple.isWasm()  ? "+simd128,+nontrapping-fptoint,+mutable-globals"
                               : triple.isX86() ? ""
                                                : "+neon";
    if (target.cpu == "native") {
        if (triple.getArch() != host.getArch()) {
            throw Error("the CPU 'native' is this machine's, which is not of " + triple.str());
        }
        const auto own = host_machine(std::nullopt);
        add(own->getTargetCPU(), own->getTargetFeatureString());
    } else if (!target.cpu.empty()) {
        check_cpu(*generator, triple, target.cpu);
        add(target.cpu, needed);
    } else if (triple.isX86()) {
        for (const char* cpu : {"x86-64", "x86-64-v3", "x86-64-v4"}) {
            add(cpu, "");
        }
    } else {
        add("generic", needed);
    }
    return machines;
}

}  // namespace noisec::llvm_backend

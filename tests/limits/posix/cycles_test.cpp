#include <atomic>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <thread>

#include <malloc.h>
#include <unistd.h>

#include "tests/support/backends.hpp"
#include "tests/support/sanitizers.hpp"

namespace noisec::test {
namespace {

struct Memory {
    std::int64_t heap = 0;
    /// Mapped to be run, but from no file.
    std::int64_t code = 0;
    /// Without the pages of files, which the system reads in and drops as it likes.
    std::int64_t resident = 0;

    static Memory now() {
        malloc_trim(0);
        const struct mallinfo2 used = mallinfo2();
        Memory memory{.heap = static_cast<std::int64_t>(used.uordblks + used.hblkhd)};
        std::ifstream maps("/proc/self/maps");
        for (std::string line; std::getline(maps, line);) {
            std::int64_t first = 0;
            std::int64_t negated_end = 0;
            std::string rights;
            std::istringstream(line) >> std::hex >> first >> negated_end >> rights;
            if (rights == "r-xp" && line.find_first_of("/[") == std::string::npos) {
                memory.code += -negated_end - first;
            }
        }
        std::int64_t mapped_pages = 0;
        std::int64_t resident_pages = 0;
        std::int64_t file_pages = 0;
        std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages >> file_pages;
        memory.resident = (resident_pages - file_pages) * sysconf(_SC_PAGESIZE);
        return memory;
    }
};

std::ptrdiff_t thread_count() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

/// No two scripts are alike, in their numbers, their names or the shape of their text.
std::string script_of(int cycle) {
    std::string script =
        "param k" + std::to_string(cycle) + " = 1; k" + std::to_string(cycle) + " * ";
    std::string term = "value(seed: " + std::to_string(cycle) + ")";
    for (int bits = cycle; bits > 1; bits /= 2) {
        term.insert(0, bits % 2 == 0 ? "abs(" : "(x - ").append(")");
    }
    return script + term;
}

void run_cycles(const Engine& shared, int first, int end) {
    std::atomic<int> next = first;
    const auto work = [&] {
        const Grid2 grid{.size = {20, 20}};
        for (int cycle = next++; cycle < end; cycle = next++) {
            const std::string script = script_of(cycle);
            EXPECT_THROW((void)compile(script + " +"), ScriptError);
            const Program program = compile(script);
            // Some are dropped while they wait to be compiled, and some take their engine with
            // them.
            const Generator generator = (cycle % 16 == 0 ? Engine(jit()) : shared).load(program);
            const std::vector<float> at_once = filled(generator, grid);
            if (cycle % 4 != 1) {
                generator.prepare(2);
            }
            EXPECT_TRUE(same_bits(at_once, filled(generator, grid)));
        }
    };
    std::vector<std::jthread> threads(8);
    for (std::jthread& thread : threads) {
        thread = std::jthread(work);
    }
}

/// The parser keeps a cache for each thread that has parsed at once, up to 16, and how many that is
/// depends on chance. A parse that ends in an exception drops the one that it took.
void drop_parser_caches() {
    for (int cache = 0; cache < 16; ++cache) {
        EXPECT_THROW((void)outline("x", {.expressions = 1}), Error);
    }
}

void expect_flat_memory(int cycles) {
    // malloc_trim leaves the free top of each thread's arena resident, which is megabytes or
    // nothing by chance.
    mallopt(M_ARENA_MAX, 1);
    const std::ptrdiff_t threads_at_rest = thread_count();
    const Engine shared(jit());
    const auto settled = [&] {
        // The engine compiles in turn, so once this is done nothing else is left.
        const Generator last = shared.load(compile("x"));
        while (jit() && last.backend(2) != BackendKind::jit) {
            std::this_thread::yield();
        }
        // Until the engine's thread ends, what malloc keeps at hand for it counts as in use.
        while (!is_sanitized && thread_count() > threads_at_rest) {
            std::this_thread::yield();
        }
        drop_parser_caches();
        return Memory::now();
    };
    run_cycles(shared, 0, cycles / 5);
    const Memory early = settled();
    run_cycles(shared, cycles / 5, cycles);
    const Memory late = settled();
    std::cout << "KiB after " << cycles / 5 << " and " << cycles << " cycles: heap "
              << (early.heap >> 10) << " and " << (late.heap >> 10) << ", code "
              << (early.code >> 10) << " and " << (late.code >> 10) << ", resident "
              << (early.resident >> 10) << " and " << (late.resident >> 10) << '\n';
    EXPECT_LE(late.code, early.code);
    if (!is_sanitized) {
        EXPECT_LT(late.heap - early.heap, 32 << 10);
        EXPECT_LT(late.resident - early.resident, 1 << 20);
    }
}

TEST(ConcurrentCycles, LeaveMemoryFlat) {
    expect_flat_memory(200);
}

TEST(Cycles, DISABLED_TenThousandLeaveMemoryFlat) {
    expect_flat_memory(10'000);
}

}  // namespace
}  // namespace noisec::test

// Generates the chunks of a voxel world on worker threads, as a game would around its player.
//
//     chunks ../terrain.noise 4
//
// The script needs an output `density`, which is above 0 where the world is solid.
#include <algorithm>
#include <atomic>
#include <bitset>
#include <charconv>
#include <cstdint>
#include <fstream>
#include <future>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include <noisec/noisec.hpp>

namespace {

constexpr std::int64_t chunk_size = 16;
constexpr std::size_t chunk_voxels = chunk_size * chunk_size * chunk_size;

struct Chunk {
    noisec::Grid3::Indices index;
    std::bitset<chunk_voxels> solid{};
    bool was_filled = false;
};

/// From 32 blocks below the sea to 224 above it, and 128 across.
std::vector<Chunk> chunks_in_view() {
    std::vector<Chunk> chunks;
    for (std::int64_t z = -4; z < 4; ++z) {
        for (std::int64_t y = -2; y < 14; ++y) {
            for (std::int64_t x = -4; x < 4; ++x) {
                chunks.push_back({.index = {x, y, z}});
            }
        }
    }
    return chunks;
}

void generate(const noisec::Generator& world, Chunk& chunk, std::vector<float>& density) {
    // The workers are the parallelism, so each fill stays on its thread, and allocates nothing.
    const noisec::FillOptions options{.seed = 42, .threads = 1};
    const auto grid = noisec::Grid3::chunk(chunk.index, chunk_size);

    // Bounds cost much less than a fill, and prove that most of the sky is air.
    if (world.range(grid, options).max <= 0) {
        return;
    }
    world.fill(grid, density, options);
    chunk.was_filled = true;
    for (std::size_t i = 0; i < chunk_voxels; ++i) {
        chunk.solid[i] = density[i] > 0;
    }
}

void generate_all(const noisec::Generator& world, std::vector<Chunk>& chunks, unsigned workers) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        std::vector<float> density(chunk_voxels);
        for (std::size_t i = next++; i < chunks.size(); i = next++) {
            generate(world, chunks[i], density);
        }
    };
    std::vector<std::future<void>> running(workers);
    std::ranges::generate(running, [&] { return std::async(std::launch::async, work); });
    for (std::future<void>& worker : running) {
        worker.get();  // Throws what the worker threw.
    }
}

std::string read_file(const std::string& path) {
    const std::ifstream file(path);
    if (!file) {
        throw std::runtime_error("cannot read " + path);
    }
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

/// 0 if `text` is not a count.
unsigned to_count(const std::string& text) {
    unsigned count = 0;
    const char* const end = text.c_str() + text.size();
    return std::from_chars(text.c_str(), end, count).ptr == end ? count : 0;
}

}  // namespace

int main(int argc, char** argv) try {
    const unsigned workers = argc == 3 ? to_count(argv[2]) : 0;
    if (workers == 0) {
        std::cerr << "usage: chunks SCRIPT WORKERS\n";
        return 2;
    }
    const noisec::Program program = noisec::compile(read_file(argv[1]), {.name = argv[1]});

    // All workers share one generator. It interprets at first, and goes over to the JIT's code
    // when that is ready. The bits are the same, so no seam shows where it did.
    const noisec::Engine engine(noisec::jit());
    const noisec::Generator world = engine.load(program, {.outputs = {"density"}});
    std::vector<Chunk> chunks = chunks_in_view();
    generate_all(world, chunks, workers);

    std::size_t solid = 0;
    for (const Chunk& chunk : chunks) {
        solid += chunk.solid.count();
    }
    std::cout << chunks.size() << " chunks, "
              << std::ranges::count(chunks, false, &Chunk::was_filled) << " skipped as air, "
              << solid << " solid voxels\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
